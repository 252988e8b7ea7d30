pub mod answers;
pub mod posting;
