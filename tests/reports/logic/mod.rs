mod answers;
mod posting;
