mod comments;
mod damage;
mod encodings;
mod fixtures;
mod reading;
mod saved;
