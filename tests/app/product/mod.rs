mod edits;
mod reopening;
mod safety;
mod search;
mod settings;
mod window;
