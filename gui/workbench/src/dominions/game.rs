//! The two games.

use wargauge_kernel::morale::Game;

/// The name of a game.
pub fn game_title(game: Game) -> &'static str {
    if game == Game::Dom5 {
        "Dominions 5"
    } else {
        "Dominions 6"
    }
}
