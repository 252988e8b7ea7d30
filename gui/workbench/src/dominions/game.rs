//! The two games.

use wargauge_kernel::morale::Game;

/// The name of a game.
pub fn game_title(game: Game) -> &'static str {
    match game {
        Game::Dom6 => "Dominions 6",
        Game::Dom5 => "Dominions 5",
    }
}
