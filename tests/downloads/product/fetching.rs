//! Downloads of the games' data, from a stand-in for the host.

use crate::downloads::product::host::{Fault, Host, WARDENS, git_hash};
use crate::program::Run;
use crate::samples::{CATALOGUE, DATACARDS, UNIT_TABLE};
use crate::support::Folder;
use crate::window::Window;
use egui_kittest::kittest::Queryable;
use std::time::{Duration, Instant, SystemTime};
use wargauge::app::Options;

const KEPT: &str = "home/data/wh40k-11e/bsdata/Sample - Wardens.json";

fn update(folder: &Folder, host: &Host) -> Run {
    folder.run_with_host(&host.address, &["data", "update", "wh40k-11e"])
}

fn names_in(folder: &Folder, path: &str) -> Vec<String> {
    let entries = folder.path(path).read_dir().unwrap().flatten();
    let mut names: Vec<String> = entries
        .map(|entry| entry.file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

pub fn window(folder: &Folder, host: &Host) -> Window {
    Window::with(Options {
        home: Some(folder.path("home")),
        data_host: host.address.clone(),
        ..Options::default()
    })
}

#[test]
fn the_command_follows_redirects_and_fetches_only_what_has_changed() {
    let (folder, host) = (Folder::new(), Host::start());
    assert!(
        folder
            .run(&["data", "list"])
            .output
            .contains("not downloaded")
    );
    let run = folder.run_with_host(&host.address, &["data", "update"]);
    assert_eq!(run.code, Some(0), "{}", run.errors);
    assert_eq!(folder.read(KEPT), CATALOGUE);
    assert_eq!(names_in(&folder, "home/data/dom6/gamedata"), ["BaseU.csv"]);
    assert!(folder.run(&["data", "list"]).output.contains("2026-07-22"));
    let read = folder.json(&["import", "home/data/wh40k-11e"]).to_string();
    assert!(read.contains("Warden Squad") && read.contains("Lamplighter"));

    let fetched = || host.files_asked_for();
    assert_eq!(fetched(), 4);
    assert!(
        update(&folder, &host)
            .output
            .contains("still the files of 2026-07-22")
    );
    assert_eq!(fetched(), 0);
    host.change("\"value\": 80", "\"value\": 95");
    host.state().files.remove("BSData/wh40k-11e/system.gst");
    assert!(
        update(&folder, &host)
            .output
            .contains("now the files of 2026-09-01")
    );
    assert_eq!(fetched(), 1);
    assert!(folder.read(KEPT).contains("\"value\": 95"));
    assert_eq!(
        names_in(&folder, "home/data/wh40k-11e/bsdata"),
        ["Sample - Wardens.json"]
    );
}

#[test]
fn every_failure_says_why_and_leaves_the_old_data_whole() {
    let (folder, host) = (Folder::new(), Host::start());
    update(&folder, &host);
    host.change("\"value\": 80", "\"value\": 95");
    let in_half_an_hour = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs() + 1795;
    let hour_used = format!("x-ratelimit-remaining: 0\r\nx-ratelimit-reset: {in_half_an_hour}\r\n");
    let status = |code, lines: &str| Fault::Status(code, lines.to_owned());
    for (part, fault, cause) in [
        (
            "commits",
            status(403, &hour_used),
            "Try again in 30 minutes",
        ),
        (
            "raw",
            status(429, "retry-after: 150\r\n"),
            "Try again in 3 minutes",
        ),
        ("contents", status(429, ""), "Try again in 1 minute"),
        (
            "datasources",
            status(404, ""),
            "datasources is no longer where it was",
        ),
        ("raw", status(503, ""), "503"),
        ("raw", Fault::Cut, "was cut during Sample - Wardens.json"),
        (
            "raw",
            Fault::CutQuietly,
            "was cut during Sample - Wardens.json",
        ),
        ("contents", Fault::Cut, "was cut"),
        (
            "raw",
            Fault::Body("x".repeat(100_000)),
            "larger than the host said",
        ),
        (
            "commits",
            Fault::Body("<html>Sign in".to_owned()),
            "sign in first",
        ),
        (
            "commits",
            Fault::Body("[]".to_owned()),
            "no longer where it was",
        ),
        (
            "contents",
            Fault::Body("[]".to_owned()),
            "none of the usual files",
        ),
        ("raw", Fault::Loop, "redirects"),
        ("raw", status(403, ""), "403 Forbidden"),
        (
            "raw",
            Fault::Body(CATALOGUE.replacen("\"value\": 80", "\"value\": 15", 1)),
            "Sample - Wardens.json does not have the hash",
        ),
    ] {
        host.state().fault = Some((part, fault));
        let run = update(&folder, &host);
        assert_eq!(run.code, Some(2), "{cause}");
        assert!(run.errors.contains(cause), "{cause}: {}", run.errors);
        assert_eq!(folder.read(KEPT), CATALOGUE);
        assert_eq!(
            names_in(&folder, "home/data"),
            ["wh40k-11e", "wh40k-11e.lock"]
        );
        assert!(folder.run(&["data", "list"]).output.contains("2026-07-22"));
    }
}

#[test]
fn files_that_are_too_large_unreadable_or_out_of_place_are_not_taken() {
    let (folder, host) = (Folder::new(), Host::start());
    host.state().claimed_size = Some(33 << 20);
    assert!(
        update(&folder, &host)
            .errors
            .contains("over the limit of 32 MB")
    );
    host.state().claimed_size = Some(30 << 20);
    for number in 0..13 {
        host.state()
            .files
            .insert(format!("BSData/wh40k-11e/{number}.cat"), String::new());
    }
    assert!(
        update(&folder, &host)
            .errors
            .contains("over the limit of 384 MB")
    );
    assert!(!host.state().requests.iter().any(|own| own.contains("/raw")));

    let host = Host::start();
    host.state().files.insert(
        "BSData/wh40k-11e/../../out.json".to_owned(),
        "{}".to_owned(),
    );
    assert_eq!(update(&folder, &host).code, Some(0));
    assert!(
        !host
            .state()
            .requests
            .iter()
            .any(|own| own.contains("out.json"))
    );

    let table = "larzm42/dom5inspector/gamedata/BaseU.csv".to_owned();
    host.state()
        .files
        .insert(table, "moved elsewhere".to_owned());
    let run = folder.run_with_host(&host.address, &["data", "update", "DOM5"]);
    assert!(run.errors.contains("cannot be read"), "{}", run.errors);
    assert!(!folder.path("home/data/dom5").exists());
    assert!(
        folder
            .run(&["data", "update", "chess"])
            .errors
            .contains("wh40k-11e")
    );
}

#[test]
fn a_game_with_no_edition_is_pointed_to_the_newest() {
    let run = Folder::new().run_with_host(&Host::start().address, &["data", "update", "40k"]);
    assert!(run.errors.contains("wh40k-11e"), "{}", run.errors);
}

#[test]
fn a_file_that_could_be_read_is_not_replaced_by_one_that_cannot() {
    let (folder, host) = (Folder::new(), Host::start());
    update(&folder, &host);
    host.publish("BSData/wh40k-11e/new.json", "<html>");
    assert_eq!(update(&folder, &host).code, Some(0));
    host.publish(WARDENS, &CATALOGUE[..500]);
    let errors = update(&folder, &host).errors;
    assert!(errors.contains("the new Sample - Wardens.json"), "{errors}");
    assert_eq!(folder.read(KEPT), CATALOGUE);

    let update = || folder.run_with_host(&host.address, &["data", "update", "dom6"]);
    let nations = "larzm42/dom6inspector/gamedata/nations.csv";
    host.publish(nations, "id\tname\tera\n5\tMarsh\t1\n");
    assert_eq!(update().code, Some(0));
    host.publish(nations, "moved elsewhere");
    assert!(update().errors.contains("the new nations.csv"));
}

#[test]
fn the_command_line_reads_a_list_with_what_it_has_downloaded() {
    let folder = Folder::with("list.txt", include_str!("../../samples/list.txt"));
    let named = ["import", "list.txt", "--catalogues", "downloaded:wh40k-11e"];
    assert!(folder.run(&named).errors.contains("data update wh40k-11e"));
    assert!(folder.run(&named[..2]).output.contains("(no stats)"));
    update(&folder, &Host::start());
    let output = folder.run(&named).output;
    assert!(output.contains("Sample - Wardens"), "{output}");
    assert_eq!(folder.run(&named[..2]).output, output);

    let mage = folder.run(&["examples", "a-mages-best-spell"]).output;
    folder.write("mage.toml", format!("tables = ['downloaded:dom6']\n{mage}"));
    let errors = folder.run(&["run", "mage.toml"]).errors;
    assert!(errors.contains("data update dom6"), "{errors}");
}

#[test]
fn with_no_connection_it_asks_whether_you_are_online() {
    // This host hangs up on everyone.
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || listener.incoming().for_each(drop));
    let run = Folder::new().run_with_host(&address, &["data", "update"]);
    assert_eq!(run.code, Some(2));
    assert_eq!(
        run.errors.matches("Are you online?").count(),
        2,
        "{}",
        run.errors
    );
}

#[test]
fn one_click_gets_each_game_and_nothing_is_fetched_unasked() {
    let (folder, host) = (Folder::new(), Host::start());
    let mut window = window(&folder, &host);
    window.click("Armies").click("Spells");
    assert!(host.state().requests.is_empty());
    window.click("Download Dominions 6 data");
    assert!(window.shows("of Dominions 6, as of 2026-07-22"));
    window.click("Attack").click("Download 11th edition");
    assert!(window.shows("Pick attacker") && !window.shows("Download 11th edition"));
    window.click("Armies");
    assert!(window.shows("datasheets, as of 2026-07-22"));
    drop(window);

    host.state().requests.clear();
    let mut window = self::window(&folder, &host);
    assert!(window.shows("datasheets, as of 2026-07-22"));
    assert!(host.state().requests.is_empty());
    host.state().fault = Some(("commits", Fault::Status(429, String::new())));
    assert!(
        window
            .click("Update 11th edition")
            .shows("Your data is as it was")
    );
}

#[test]
fn a_download_can_be_cancelled_and_started_again() {
    let (folder, host) = (Folder::new(), Host::start());
    host.state().fault = Some(("Wardens", Fault::Trickle));
    let mut window = window(&folder, &host);
    window.click("Armies");
    window
        .0
        .get_by_label("Download 11th edition")
        .click_accesskit();
    let wait_until = |window: &mut Window, is_done: &dyn Fn() -> bool| {
        let start = Instant::now();
        while !is_done() {
            assert!(start.elapsed() < Duration::from_secs(60));
            window.0.step();
        }
    };
    let name = WARDENS.replace(' ', "%20");
    let has_begun = || {
        host.state()
            .requests
            .contains(&format!("/moved/raw/{name}"))
    };
    wait_until(&mut window, &has_begun);
    assert!(window.shows("Downloading 40k 11th edition"));
    assert!(update(&folder, &host).errors.contains("under way"));
    assert!(
        window
            .click("Cancel the download")
            .shows("Stopped the download")
    );
    assert!(!folder.path(KEPT).exists());
    host.state().fault = None;
    assert!(
        window
            .click("Download 11th edition")
            .shows("as of 2026-07-22")
    );
}

#[test]
fn a_scenario_names_a_download_in_a_way_that_holds_on_any_computer() {
    let text =
        "version = 1\nkind = 'ledger'\narmy = 'Wardens'\ncatalogues = 'downloaded:wh40k-11e'";
    let (folder, host) = (Folder::with("ledger.toml", text), Host::start());
    let errors = folder.run(&["run", "ledger.toml"]).errors;
    assert!(
        errors.contains("wargauge data update wh40k-11e"),
        "{errors}"
    );
    update(&folder, &host);
    assert!(
        folder
            .run(&["run", "ledger.toml"])
            .output
            .contains("Warden Squad")
    );

    let document = wargauge_workbench::scenario::document::Document::parse(text).unwrap();
    let syntax = wargauge_workbench::files::Syntax::Toml;
    let written = document.to_share().to_text(syntax).unwrap();
    assert!(written.contains("downloaded:wh40k-11e"), "{written}");
}

#[test]
fn a_path_that_was_saved_on_windows_opens_anywhere() {
    let text = "version = 1\nkind = 'ledger'\narmy = 'Wardens'\ncatalogues = 'my data\\40k'";
    let folder = Folder::with("ledger.toml", text);
    folder.write("my data/40k/wardens.json", CATALOGUE);
    assert!(
        folder
            .run(&["run", "ledger.toml"])
            .output
            .contains("Warden Squad")
    );
}

#[test]
fn a_kept_file_that_is_wrong_is_mended() {
    // As `git hash-object` gives it.
    assert_eq!(
        git_hash("hello\n"),
        "ce013625030ba8dba906f756967f9e9ca394464a"
    );
    let (folder, host) = (Folder::new(), Host::start());
    update(&folder, &host);
    host.files_asked_for();
    folder.write(KEPT, CATALOGUE.replace("Carbine", "Carbone"));
    assert_eq!(update(&folder, &host).code, Some(0));
    assert_eq!(
        (folder.read(KEPT).as_str(), host.files_asked_for()),
        (CATALOGUE, 1)
    );
}

#[test]
fn a_download_goes_on_from_where_it_was() {
    let (folder, host) = (Folder::new(), Host::start());
    let path = |name: &str| format!("BSData/wh40k-11e/{name}.json");
    for name in ["A", "B", "C", "D"] {
        host.publish(&path(name), &CATALOGUE.replace("wardens", name));
    }
    host.state().files_left = Some(3);
    assert!(update(&folder, &host).errors.contains("limiting"));
    assert_eq!(host.files_asked_for(), 4);

    // Of the three that have come, one is withdrawn and one is changed.
    host.state().files.remove(&path("A"));
    host.publish(&path("B"), &CATALOGUE.replace("wardens", "new"));
    host.state().files_left = None;
    host.state().fault = Some(("lamplighters", Fault::Cut));
    assert!(update(&folder, &host).errors.contains("was cut"));
    assert_eq!(host.files_asked_for(), 5);
    assert!(!folder.path(KEPT).exists());

    host.state().fault = None;
    assert_eq!(update(&folder, &host).code, Some(0));
    assert_eq!(host.files_asked_for(), 1);
    assert_eq!(
        names_in(&folder, "home/data/wh40k-11e/bsdata"),
        [
            "B.json",
            "C.json",
            "D.json",
            "Sample - Wardens.json",
            "system.gst"
        ]
    );
    assert_eq!(
        names_in(&folder, "home/data"),
        ["wh40k-11e", "wh40k-11e.lock"]
    );
}

const DOM5_TABLE: &str = "larzm42/dom5inspector/gamedata/BaseU.csv";

fn first_units(count: usize) -> String {
    UNIT_TABLE.split_inclusive('\n').take(1 + count).collect()
}

#[test]
fn data_that_has_lost_most_of_the_old_is_taken_only_by_force() {
    let no_units = CATALOGUE.replace("\"entryLinks\"", "\"gone\"");
    let no_stratagems = DATACARDS.replace("\"stratagems\"", "\"gone\"");
    let cards = "game-datacards/datasources/11th/gdc/lamplighters.json";
    for (game, path, text, kept, loss) in [
        (
            "dom5",
            DOM5_TABLE,
            first_units(2),
            "gamedata/BaseU.csv",
            "2 units, where yours have 6",
        ),
        (
            "wh40k-11e",
            WARDENS,
            no_units,
            "bsdata/Sample - Wardens.json",
            "0 datasheets",
        ),
        (
            "wh40k-11e",
            cards,
            no_stratagems,
            "datacards/lamplighters.json",
            "0 stratagems",
        ),
    ] {
        let (folder, host) = (Folder::new(), Host::start());
        let command = ["data", "update", game, "--force"];
        let kept = format!("home/data/{game}/{kept}");
        folder.run_with_host(&host.address, &command[..3]);
        let old = folder.read(&kept);
        host.publish(path, &text);
        let Run { code, errors, .. } = folder.run_with_host(&host.address, &command[..3]);
        assert!(
            errors.contains(loss) && errors.contains(&command.join(" ")),
            "{errors}"
        );
        assert_eq!((code, folder.read(&kept)), (Some(2), old));
        host.files_asked_for();
        assert_eq!(folder.run_with_host(&host.address, &command).code, Some(0));
        assert_eq!((folder.read(&kept), host.files_asked_for()), (text, 0));
    }
}

#[test]
fn the_window_asks_before_it_takes_data_that_has_lost_most() {
    let (folder, host) = (Folder::new(), Host::start());
    let table = "larzm42/dom6inspector/gamedata/BaseU.csv";
    let kept = || folder.read("home/data/dom6/gamedata/BaseU.csv");
    let mut window = window(&folder, &host);
    window.click("Download Dominions 6 data");
    host.publish(table, &first_units(5));
    window.click("Update Dominions 6 data");
    host.publish(table, &first_units(1));
    assert!(
        window
            .click("Update Dominions 6 data")
            .shows("1 unit, where yours have 5")
    );
    window.click("Keep my data");
    assert_eq!(kept(), first_units(5));
    window
        .click("Update Dominions 6 data")
        .click("Take the new files anyway");
    assert_eq!(kept(), first_units(1));
}

#[test]
#[cfg(target_os = "linux")]
fn a_disk_with_no_room_is_named_as_the_cause() {
    let (folder, host) = (Folder::new(), Host::start());
    let no_room = format!(
        "trap '' XFSZ; ulimit -f 0; export NO_PROXY='*' WARGAUGE_DATA_HOST={}",
        host.address
    );
    let errors = folder
        .run_after(&no_room, &["data", "update", "dom5"])
        .errors;
    assert!(
        errors.contains("BaseU.csv: was not saved: File too large"),
        "{errors}"
    );
}
