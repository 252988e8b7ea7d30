//! The squares round a square, nearest first.

use super::spot::Spot;

const RADIUS: i32 = 10;
const SIDE: usize = 2 * RADIUS as usize + 1;

static OFFSETS: [(i8, i8); SIDE * SIDE] = {
    let mut table = [(0, 0); SIDE * SIDE];
    let mut filled = 0;
    let mut half_squares = 0;
    while filled < table.len() {
        let mut cell = 0;
        while cell < table.len() {
            let (dx, dy) = ((cell / SIDE) as i32 - RADIUS, (cell % SIDE) as i32 - RADIUS);
            let longer = if dx.abs() > dy.abs() {
                dx.abs()
            } else {
                dy.abs()
            };
            if dx.abs() + dy.abs() + longer == half_squares {
                table[filled] = (dx as i8, dy as i8);
                filled += 1;
            }
            cell += 1;
        }
        half_squares += 1;
    }
    table
};

/// The 441 squares round a centre, which may lie beyond the field. Three bits of `turn` mirror and turn the order of ties.
pub(crate) fn around(centre: Spot, turn: u32) -> impl Iterator<Item = (i32, i32)> {
    OFFSETS.iter().map(move |&(dx, dy)| {
        let (dx, dy) = if turn & 1 == 0 { (dx, dy) } else { (dy, dx) };
        let dx = if turn & 2 == 0 { dx } else { -dx };
        let dy = if turn & 4 == 0 { dy } else { -dy };
        (centre.x() + i32::from(dx), centre.y() + i32::from(dy))
    })
}
