mod encodings;
mod fixtures;
mod limits;
mod released;
mod repositories;
