pub mod attack;
pub mod catalogues;
pub mod ledger;
pub mod list_forms;
pub mod real_data;
pub mod turn;
pub mod whole_units;
pub mod wording;
