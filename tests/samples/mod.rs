//! One small file for each reader.

pub mod beekeepers;
pub mod ferrymen;
pub mod guild;
mod nodes;

use std::io::Write;

pub const APP_LIST: &str = "Test list (1.240 Points)\nWardens\nStrike Force (2000 points)\n\nAttached Unit 1\nMarshal (85 points)\n• Attached as: Leader (Character)\n\
    • 1x Carbine\n• Enhancement: Bright Crown\n\nWarden Squad (170 points)\n• Attached as: Bodyguard\n• 10x Warden\n◦ 8x Carbine\n2x Sun lance\n\
    gl hf\nOTHER DATASHEETS\nSky Whale (985 points)\n• 1x Song\n\nExported with App Version: v1";

pub const CATALOGUE: &str = include_str!("wardens.json");
/// It lies apart, so that this folder reads as one army.
pub const DATACARDS: &str = include_str!("../wh40k/cards/lamplighters.json");
pub const SYSTEM: &str = include_str!("system.gst");
pub const UNIT_TABLE: &str = include_str!("dominions/units.csv");
pub const MOD: &str = include_str!("dominions/marsh.dm");
pub const PANEL: &str = "army,unit,score\nOrks,Boyz,7.5\nOrks,Warboss,9.25\nOrks,Big Mek,4\nOrks,Meganobz,6\nOrks,Trukk,5.5\n";
pub const CONFIGURATION: &str =
    "battle_configuration:\n  enable_special_events: false\n  valid_unit_types:\n    - cavalry\n";
pub const RULES: &str = "[[armies]]\narmy = 'Orks'\nboons = [{ name = 'Zeal', effects = [{ change = 'attacks', value = 'x2' }] }]\n\
    rules = [{ name = 'Zeal', dial = 'states', share = 0.5, options = [{ boons = ['Zeal'] }] }]\n";
pub const ROSTER: &str = "<?xml version='1.0'?>\n<roster name='Mine'><forces><force catalogueName='Sample - Wardens'><selections>\n\
    <selection name='Warden Squad' type='unit' number='1'><costs><cost name='pts' value='170'/></costs><selections>\n\
    <selection name='Warden' type='model' number='10'><selections><selection name='Carbine' type='upgrade' number='8'/>\n\
    </selections></selection></selections></selection></selections></force></forces></roster>\n";
pub const WITH_PANEL: &str =
    "version = 1\nkind = 'ledger'\narmy = 'Orks'\npanel = 'it'\nview = 'panel'";
pub const WITH_RULES: &str =
    "version = 1\nkind = 'ledger'\narmy = 'Orks'\nrules = 'it'\ndials = { states = 1 }";

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive
            .start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}
