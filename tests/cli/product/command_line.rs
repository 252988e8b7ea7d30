//! The contract of the command line.

use crate::support::{COMMANDER, Folder};

#[test]
fn thread_count_changes_no_result() {
    for effort in ["trials = 9001", "precision = 0.4"] {
        let squad = COMMANDER
            .replace("blood-rain", "wailing-winds")
            .replace("size = 1", "size = 30");
        let folder = Folder::with(
            "squad.toml",
            format!("{squad}{effort}\n[compare]\nby = \"game\""),
        );
        let [one, two, seven] = ["1", "2", "7"]
            .map(|threads| folder.json(&["run", "squad.toml", "--threads", threads]));
        assert_eq!(one["curves"][1]["method"], "sampled");
        assert!(one == two && one == seven);
    }
}

#[test]
fn an_example_prints_and_runs_in_every_format() {
    let folder = Folder::new();
    assert!(
        folder
            .run(&["examples"])
            .output
            .contains("three-spell-sets")
    );
    folder.write(
        "it.toml",
        folder.run(&["examples", "Three Spell Sets"]).output,
    );
    assert!(
        folder
            .run(&["run", "it.toml"])
            .output
            .starts_with("Wailing Winds + Blood Rain routs them soonest: half have run by round 3")
    );
    let csv = folder.run(&["run", "it.toml", "--format", "csv"]).output;
    assert!(
        csv.starts_with("Round,Wailing Winds,Blood Rain,Wailing Winds + Blood Rain\n0,0.0493889"),
        "{csv}"
    );
    assert_eq!(csv.lines().count(), 102);
}

#[test]
fn plots_are_written_as_svg_and_png() {
    let folder = Folder::with("it.toml", COMMANDER);
    for plot in ["plot.svg", "plot.PNG"] {
        assert_eq!(
            folder.run(&["run", "it.toml", "--plot", plot]).code,
            Some(0)
        );
    }
    assert!(folder.read("plot.svg").contains(">Blood Rain</text>"));
    assert!(
        std::fs::read(folder.path("plot.PNG"))
            .unwrap()
            .starts_with(b"\x89PNG")
    );
    assert!(
        folder
            .run(&["run", "it.toml", "--plot", "plot.gif"])
            .errors
            .contains("must end in .svg or .png")
    );
}

#[test]
fn bad_input_exits_with_2_and_names_file_place_and_cause() {
    let folder = Folder::with("bad.toml", COMMANDER.replace("size = 1", "size = 5000"));
    let run = folder.run(&["run", "bad.toml"]);
    assert_eq!((run.code, run.output.as_str()), (Some(2), ""));
    assert_eq!(
        run.errors,
        "error: bad.toml, line 6, squad_size: must be from 1 to 1000, not 5000\n"
    );
    for arguments in [
        &["run", "missing.toml"][..],
        &["run", "."],
        &["examples", "nothing"],
        &["run", "bad.toml", "--threads", "0"],
    ] {
        assert_eq!(folder.run(arguments).code, Some(2), "{arguments:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_window_says_what_to_do() {
    let run = Folder::new().run(&[]);
    assert_eq!(run.code, Some(2));
    assert!(
        run.errors.contains("there is no display") && run.errors.contains("wargauge run FILE"),
        "{}",
        run.errors
    );
}
