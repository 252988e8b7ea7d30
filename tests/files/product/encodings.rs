//! Every reader gives the clean result on a file as people really save it.

use crate::samples::*;
use crate::support::Folder;
use serde_json::Value;
use wargauge_workbench::scenario::examples;

fn encodings(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let utf16 =
        |text: &str, to_bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(to_bytes).collect();
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        ("BOM and CRLF", windows.clone().into()),
        ("CR", text.replace('\n', "\r").into()),
        ("UTF-16 LE", utf16(&windows, u16::to_le_bytes)),
        ("UTF-16 BE", utf16(&windows, u16::to_be_bytes)),
        ("UTF-16 with no mark", utf16(text, u16::to_le_bytes)),
        ("no last line end", text.trim_end_matches('\n').into()),
        (
            "trailing spaces and lines",
            format!("{}\n\n", text.replace('\n', "  \n")).into(),
        ),
    ]
}

/// Saves `clean` under `name` in every encoding and in the `others` forms, and compares the results.
fn reads_alike(
    folder: &Folder,
    name: &str,
    arguments: &[&str],
    clean: &str,
    others: &[(&'static str, String)],
) {
    let result = |bytes: &[u8]| -> Value {
        folder.write(name, bytes);
        folder.json(arguments)
    };
    let expected = result(clean.as_bytes());
    for (form, bytes) in encodings(clean).into_iter().chain(
        others
            .iter()
            .map(|(form, text)| (*form, text.clone().into())),
    ) {
        assert!(result(&bytes) == expected, "{arguments:?}: {form}");
    }
}

#[test]
fn scenarios_and_armies() {
    for name in [
        "three-spell-sets",
        "plasma-into-terminators",
        "two-small-armies",
        "officers-ledger",
        "charge-rolls",
    ] {
        let text = examples::named(name).unwrap().text;
        let shout = |line: &str| match line.split_once(" = ") {
            Some((key, value)) if !key.contains(['{', '"']) => {
                format!("{} = {value}\n", key.to_uppercase())
            }
            _ => format!("{line}\n"),
        };
        let others = [
            ("keys in capitals", text.lines().map(shout).collect()),
            ("printed names", text.replace("blood-rain", "Blood Rain")),
        ];
        reads_alike(
            &Folder::new(),
            "it.toml",
            &["run", "it.toml"],
            text,
            &others,
        );
    }
}

#[test]
fn the_battle_configuration() {
    let others = [
        ("capitals", CONFIGURATION.to_uppercase()),
        ("a document mark", format!("---\n{CONFIGURATION}")),
        ("no for false", CONFIGURATION.replace("false", "No")),
    ];
    reads_alike(
        &Folder::new(),
        "it.yaml",
        &["run", "it.yaml"],
        CONFIGURATION,
        &others,
    );
}

#[test]
fn panels_and_rules() {
    let others = [
        (
            "semicolons and decimal commas",
            PANEL.replace(',', ";").replace('.', ","),
        ),
        ("tabs", PANEL.replace(',', "\t")),
        (
            "a title and empty rows",
            format!("My grades,,\n,,\n{}", PANEL.replace('\n', "\n,,\n")),
        ),
        ("spaces", PANEL.replace(',', " , ")),
        (
            "capitals",
            PANEL
                .replace("army,unit", "Army,UNIT")
                .replace("Orks,Boyz", "ORKS,boyz"),
        ),
    ];
    reads_alike(
        &Folder::with("run.toml", WITH_PANEL),
        "it",
        &["run", "run.toml"],
        PANEL,
        &others,
    );
    reads_alike(
        &Folder::with("run.toml", WITH_RULES),
        "it",
        &["run", "run.toml"],
        RULES,
        &[],
    );
}

#[test]
fn unit_tables_and_mods() {
    let (header, rows) = UNIT_TABLE.split_once('\n').unwrap();
    let others = [
        ("commas", UNIT_TABLE.replace('\t', ",")),
        ("semicolons", UNIT_TABLE.replace('\t', ";")),
        (
            "a title, capitals and empty rows",
            format!("Units\n\n{}\n\t\t\n{rows}", header.to_uppercase()),
        ),
    ];
    reads_alike(
        &Folder::new(),
        "BaseU.csv",
        &["import", "BaseU.csv"],
        UNIT_TABLE,
        &others,
    );
    let others = [(
        "capitals and indents",
        MOD.replace("#mor", "  #MOR").replace("#end", "\t#End"),
    )];
    reads_alike(
        &Folder::with("BaseU.csv", UNIT_TABLE),
        "it.dm",
        &["import", "it.dm", "--catalogues", "BaseU.csv"],
        MOD,
        &others,
    );
}

#[test]
fn rosters_and_catalogues() {
    let folder = Folder::with("data/system.gst", SYSTEM);
    reads_alike(
        &folder,
        "data/wardens.json",
        &["import", "data"],
        CATALOGUE,
        &[],
    );
    reads_alike(&folder, "data/system.gst", &["import", "data"], SYSTEM, &[]);
    let arguments = ["import", "list", "--catalogues", "data"];
    reads_alike(
        &folder,
        "list",
        &arguments,
        APP_LIST,
        &[("capitals", APP_LIST.replace("Warden Squad", "WARDEN SQUAD"))],
    );
    reads_alike(&folder, "list", &arguments, ROSTER, &[]);
}
