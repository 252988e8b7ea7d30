//! The second step: which lines are the header, the headings and the units.
//!
//! A line is known by its position and its price, so no heading or title needs to be understood.

use super::header::Header;
use super::items;
use super::tokens::{self, Line};
use super::words;
use crate::base::names;
use crate::wh40k::data::lists::listed::{Form, Listed, Section};

/// No game is played at less, and few units cost more.
const SMALLEST_ARMY: u32 = 500;
/// No army takes a datasheet more often.
const MOST_COPIES: u32 = 12;

/// The prices at which the datasheets of a name can be taken, or `None` if there is no such datasheet.
pub(crate) type Prices<'a> = &'a dyn Fn(&str) -> Option<Vec<u32>>;

/// The prices of the datasheet that a name starts with, which may lack its `Squad`.
pub(super) fn prices_of_opening(name: &str, prices: Prices<'_>) -> Option<Vec<u32>> {
    let openings = tokens::openings(name).into_iter().map(|(name, _)| name);
    let mut names = [name].into_iter().chain(openings);
    names.find_map(|name| prices(name).or_else(|| prices(&format!("{name} Squad"))))
}

/// A line that may start a unit.
struct Candidate {
    unit: Listed,
    /// How many such units the line stands for.
    copies: u32,
    /// The prices of its datasheet, if it has one.
    prices: Option<Vec<u32>>,
    is_battle_size: bool,
    /// Whether it is marked as a heading, and names no datasheet.
    is_subtotal: bool,
    /// Whether its line joins it to the unit before, as `Leads: Boyz (70 points)` does.
    joins_the_last: bool,
}

pub(super) struct Outline<'a> {
    lines: &'a [Line],
    /// One for each line.
    candidates: Vec<Option<Candidate>>,
    /// For each line such as `Boss + Boyz (150 points)`, the number of units that it heads.
    members: Vec<Option<usize>>,
    /// The index of the last line that has a price.
    last_priced: Option<usize>,
}

impl<'a> Outline<'a> {
    pub(super) fn new(lines: &'a [Line], prices: Prices<'_>) -> Self {
        let mut candidates: Vec<_> = lines.iter().map(|line| candidate(line, prices)).collect();
        let mut members = vec![None; lines.len()];
        for index in 0..lines.len() {
            members[index] = members_headed_by(&candidates[index..]);
            // `Leads: Boyz (70 points)` with no wargear under it only mentions a unit.
            let has_wargear = lines.get(index + 1).is_some_and(is_item);
            let is_mention =
                |own: &Candidate| own.joins_the_last && !has_wargear && own.unit.items.is_empty();
            candidates[index].take_if(|own| members[index].is_some() || is_mention(own));
        }
        Self {
            lines,
            candidates,
            members,
            last_priced: lines
                .iter()
                .rposition(|line| tokens::price(&line.text).is_some()),
        }
    }

    /// The header, the units, and the lines that belong to neither.
    pub(super) fn read(&self) -> (Header, Vec<Listed>, Vec<&'a Line>) {
        let mut header = Header::default();
        let mut units: Vec<(Listed, u32, Vec<&Line>)> = Vec::new();
        let mut strays = Vec::new();
        let mut zone = Zone::Header;
        let mut section = Section::default();
        // The index of the first unit after a heading that names its units.
        let mut end_of_section = None;
        let mut unit_line: Option<&Line> = None;

        for (index, line) in self.lines.iter().enumerate() {
            if words::is_signature(&names::fold(&line.text)) {
                zone = Zone::Footer;
            } else if let Some(members) = self.members[index] {
                section = Section::Attached(line.number);
                end_of_section = Some(units.len() + members);
                zone = Zone::Section;
            } else if let Some(candidate) = self.unit_at(index, zone, unit_line) {
                if end_of_section.take_if(|end| *end == units.len()).is_some() {
                    section = Section::Plain(line.number);
                }
                let mut unit = Listed {
                    section,
                    ..candidate.unit.clone()
                };
                if let Some((last, ..)) = units.last_mut().filter(|_| candidate.joins_the_last) {
                    if last.section == section {
                        last.section = Section::Attached(line.number);
                    }
                    unit.section = last.section;
                }
                units.push((unit, candidate.copies, Vec::new()));
                unit_line = Some(line);
                zone = Zone::Unit;
            } else if zone != Zone::Header && (is_total(line) || self.hands_out(line)) {
                header.read(line);
            } else if self.is_heading(index, zone) {
                let name = line.name();
                section = section_under(name, line.number);
                end_of_section = None;
                if zone == Zone::Header && matches!(section, Section::Named(_)) {
                    header.note_names_in(name);
                }
                zone = if words::CONFIGURATION.has(name) {
                    Zone::Settings
                } else {
                    Zone::Section
                };
            } else {
                match (zone, units.last_mut()) {
                    (Zone::Unit, Some((.., lines))) => lines.push(line),
                    (Zone::Header | Zone::Settings, _) => header.read(line),
                    (Zone::Footer, _) => {}
                    (Zone::Section | Zone::Unit, _) => strays.push(line),
                }
            }
        }
        let units = units.into_iter().flat_map(|(mut unit, copies, lines)| {
            unit.items.extend(items::nest(&lines));
            if let Some(last) = lines.last() {
                unit.lines.end = last.number + 1;
            }
            vec![unit; copies as usize]
        });
        (header, units.collect(), strays)
    }

    /// Whether a line below the units gives one of them something, as `Warlord: Boss` does.
    fn hands_out(&self, line: &Line) -> bool {
        let receiver = match tokens::labelled(&line.text) {
            Some((label, unit)) if words::WARLORD.has(label) => Some(unit),
            Some((label, value)) if words::ENHANCEMENT.has(label) => {
                tokens::bracketed(value).map(|(_, unit)| unit)
            }
            _ => None,
        };
        let mut units = self.candidates.iter().flatten();
        line.column == 0
            && receiver.is_some_and(|name| units.any(|own| names::same(&own.unit.name, name)))
    }

    /// The unit that a line starts, if it does. `last` is the line of the unit before.
    fn unit_at(&self, index: usize, zone: Zone, last: Option<&Line>) -> Option<&Candidate> {
        let line = &self.lines[index];
        let candidate = self.candidates[index].as_ref()?;
        let is_known = candidate.prices.is_some();
        let is_unit = if candidate.unit.points.is_none() {
            let stands_alone = line.follows_gap && line.bullet.is_none() && line.column == 0;
            let is_among_units = index > 0
                && (self.lines.get(index + 1).is_some_and(is_item)
                    || matches!(self.candidates.get(index + 1), Some(Some(next)) if next.prices.is_some()));
            let is_in_body =
                zone != Zone::Header || self.last_priced < Some(index) || is_among_units;
            let follows_its_like = last.is_some_and(|last| {
                tokens::price(&last.text).is_none()
                    && is_level_with(line, last)
                    && line.bullet.is_none()
            });
            is_in_body
                && zone != Zone::Footer
                && (stands_alone || zone != Zone::Unit || follows_its_like)
        } else {
            match zone {
                Zone::Header => !self.is_army_line(index, candidate),
                Zone::Settings => is_known,
                Zone::Footer => is_known || self.lines.get(index + 1).is_some_and(is_item),
                Zone::Section => {
                    is_known || !line.has_heading_marks && !self.is_heading(index, zone)
                }
                // A priced line with a bullet is a model or wargear, unless units have bullets too.
                Zone::Unit if line.bullet.is_some() => {
                    is_known && last.is_some_and(|last| is_level_with(line, last))
                }
                Zone::Unit => {
                    is_known
                        || !line.has_heading_marks
                            && !self.is_heading(index, zone)
                            && last.is_none_or(|last| line.column <= last.column + 1)
                }
            }
        };
        (is_unit || candidate.joins_the_last && last.is_some()).then_some(candidate)
    }

    /// Whether a priced line before the first unit is a title or a battle size.
    fn is_army_line(&self, index: usize, candidate: &Candidate) -> bool {
        let line = &self.lines[index];
        let points = candidate.unit.points.unwrap_or(0);
        let later = || self.candidates[index + 1..].iter().flatten();
        let later_units = later().filter(|later| !later.is_battle_size && !later.is_subtotal);
        let rest: u64 = later_units
            .filter_map(|later| later.unit.points)
            .map(u64::from)
            .sum();
        let is_before_size = later().next().is_some_and(|next| next.is_battle_size);

        if let Some(prices) = &candidate.prices {
            // A list can be named after one of its units.
            let is_far_too_dear = prices
                .iter()
                .all(|&price| points > price.saturating_mul(3) / 2 + 50);
            return rest > 0
                && (is_before_size || is_far_too_dear && u64::from(points) * 10 >= rest * 9);
        }
        if candidate.is_battle_size || line.has_heading_marks || is_before_size {
            return true;
        }
        let has_wargear = self.lines.get(index + 1).is_some_and(is_item);
        let is_first = self.candidates[..index].iter().all(Option::is_none);
        let covers_the_rest = rest > 0 && u64::from(points) >= rest;
        let is_army_priced = points >= SMALLEST_ARMY && (is_first || points.is_multiple_of(250));
        let has_header_under_it = is_first && matches!(self.candidates.get(index + 1), Some(None));
        !has_wargear
            && (covers_the_rest
                || is_army_priced && rest > 0
                || has_header_under_it && later().next().is_some())
            || self.is_heading(index, Zone::Header)
    }

    fn is_heading(&self, index: usize, zone: Zone) -> bool {
        let line = &self.lines[index];
        let name = (line.name())
            .trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == ':')
            .trim();
        if line.bullet.is_some() || name.contains(':') {
            return false;
        }
        let unnumbered = name.replace(|letter: char| letter.is_ascii_digit(), "");
        if words::HEADINGS.has(&unnumbered) || words::CONFIGURATION.has(name) {
            return true;
        }
        if words::after_joining(name).is_some() {
            return false;
        }
        let is_before_unit = self.candidates.get(index + 1).is_some_and(|next| {
            next.as_ref()
                .is_some_and(|next| next.prices.is_some() || zone != Zone::Header)
        });
        let is_shouted = !name.contains(char::is_lowercase) || line.text.ends_with(':');
        let is_priced = self.candidates[index].is_some();
        if line.has_heading_marks {
            return zone != Zone::Header
                || is_before_unit && !names::fold(name).starts_with("armyroster") && index > 0;
        }
        if is_priced || is_item(line) || name.split(' ').count() > 5 {
            return false;
        }
        let is_numbered = trailing_number(&line.text).is_some();
        match zone {
            // The last line of a header may be the army's name.
            Zone::Header | Zone::Settings => {
                let is_over_indented = !name.contains('(')
                    && (self.lines.get(index + 1)).is_some_and(|next| next.column > line.column);
                is_before_unit
                    && line.follows_gap
                    && (is_shouted || is_numbered || is_over_indented)
                    && index > 0
            }
            Zone::Section => true,
            Zone::Unit | Zone::Footer => {
                let is_before_heading = self
                    .lines
                    .get(index + 1)
                    .is_some_and(|next| trailing_number(&next.text).is_some() && !is_item(next));
                let looks_the_part = is_shouted && !words::WARLORD.has(name)
                    || line.follows_gap && name.starts_with(char::is_uppercase)
                    || is_numbered;
                (is_before_unit || is_before_heading) && looks_the_part
            }
        }
    }
}

/// The part of a list that a line is in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Zone {
    Header,
    /// Under a heading such as Configuration.
    Settings,
    /// Under any other heading, before its first unit.
    Section,
    Unit,
    /// After the exporter's signature.
    Footer,
}

fn is_level_with(line: &Line, other: &Line) -> bool {
    line.bullet == other.bullet && line.column == other.column
}

/// Whether a line looks like a model or wargear.
fn is_item(line: &Line) -> bool {
    let is_counted = line.text.split_once(' ').is_some_and(|(first, _)| {
        first.starts_with(|letter: char| letter.is_ascii_digit()) && !is_ordinal(first)
    });
    (line.bullet.is_some() || is_counted)
        && tokens::price(&line.text).is_none_or(|price| price.is_extra)
}

/// `11th edition` and `1st Company` count nothing.
fn is_ordinal(word: &str) -> bool {
    let ending = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
    ["st", "nd", "rd", "th", "e"].contains(&ending.to_ascii_lowercase().as_str())
}

fn is_total(line: &Line) -> bool {
    line.bullet.is_none()
        && tokens::labelled(&line.text).is_some_and(|(label, _)| words::TOTAL.has(label))
}

fn section_under(heading: &str, line: usize) -> Section {
    let is_attached = words::ATTACHED.is_in(heading) && !words::TRANSPORT.is_in(heading);
    if let Some(number) = trailing_number(heading) {
        Section::Numbered(number)
    } else if is_attached {
        Section::Attached(line)
    } else if words::HEADINGS.has(heading) {
        Section::Plain(line)
    } else {
        Section::Named(line)
    }
}

/// How many units the first of these lines heads, if it only sums up those that come next.
fn members_headed_by(candidates: &[Option<Candidate>]) -> Option<usize> {
    let (heading, later) = candidates.split_first()?;
    let heading = &heading.as_ref().filter(|own| own.prices.is_none())?.unit;
    let parts = heading.name.split(['+', '&']);
    let names: Vec<String> = parts
        .map(|name| names::singular(tokens::counted(name.trim()).1))
        .collect();
    let priced = later
        .iter()
        .flatten()
        .filter(|own| own.unit.points.is_some());
    let mut next = priced.take(names.len()).peekable();
    let is_heading = names.len() > 1
        && next.all(|own| {
            let key = names::singular(&own.unit.name);
            names.iter().any(|name| name.contains(&key))
        });
    is_heading.then_some(names.len())
}

/// The number of a heading such as `Attached Unit 2`.
fn trailing_number(text: &str) -> Option<u32> {
    let (_, last) = text.trim_end_matches(':').rsplit_once(' ')?;
    last.parse().ok()
}

/// Reads a line as `[Char1:] [5x] Name [: wargear] (price) [remarks] [: wargear]`.
fn candidate(line: &Line, prices: Prices<'_>) -> Option<Candidate> {
    // With no price, such a line only mentions a unit that is listed elsewhere.
    let joined = words::after_joining(&line.text).filter(|rest| tokens::price(rest).is_some());
    let text = tokens::without_reference(joined.unwrap_or(&line.text));
    let price = tokens::price(text);
    if price.is_some_and(|price| price.is_extra) {
        return None;
    }
    let before = price.map_or(text, |price| price.before);
    let (label, early_wargear) = tokens::labelled(before).unwrap_or((before, ""));
    // Only a unit's own line both has a price and stands at the margin.
    let prices = |name: &str| match price.filter(|_| line.is_outermost()) {
        Some(_) => prices_of_opening(name, prices),
        None => prices(name),
    };
    let (count, name) = match (tokens::counted(label), tokens::plain_count(label)) {
        ((None, _), Some((count, name))) if prices(label).is_none() && prices(name).is_some() => {
            (Some(count), name)
        }
        (counted, _) => counted,
    };
    let prices = prices(name);
    let is_setting = !early_wargear.is_empty()
        && count.is_none()
        && (line.has_heading_marks || words::ENHANCEMENT.has(name) || words::LIMIT.has(name));
    if prices.is_none() && (price.is_none() || is_setting || words::TOTAL.has(name)) {
        return None;
    }

    let number = Some(line.number);
    let mut items = items::several(early_wargear, Form::Inline, number, 1);
    let after = price.map_or("", |price| price.after);
    let (remarks, wargear) = tokens::labelled(after).unwrap_or((after, ""));
    let (copies, remarks) = copies_in(remarks);
    items.extend(items::remarks(remarks, line.number));
    items.extend(items::several(wargear, Form::Inline, number, 1));
    let points = price.map(|price| price.points);
    let (copies, count, points) = match (count, points, &prices) {
        (Some(count), Some(points), Some(prices)) if is_price_of_copies(count, points, prices) => {
            (count, None, Some(points / count))
        }
        _ => (copies, count, points),
    };
    let unit = Listed {
        name: name.to_owned(),
        points,
        count,
        items,
        reference: tokens::reference(&line.text).to_owned(),
        section: Section::default(),
        lines: line.number..line.number + 1,
    };
    Some(Candidate {
        unit,
        copies,
        joins_the_last: joined.is_some(),
        is_subtotal: line.has_heading_marks && prices.is_none(),
        prices,
        is_battle_size: words::BATTLE_SIZES.has(name),
    })
}

/// The `x2` or `(x2)` that follows a price, and the other remarks.
fn copies_in(remarks: &str) -> (u32, &str) {
    let (first, rest) = remarks.split_once(' ').unwrap_or((remarks, ""));
    let digits = first.trim_matches(['(', ')', ',']).strip_prefix(['x', '×']);
    match digits.and_then(|digits| digits.parse().ok()) {
        Some(copies @ 1..=MOST_COPIES) => (copies, rest),
        _ => (1, remarks),
    }
}

/// Whether `2x Tank (300 pts)` is two units: the datasheet has one price, which is about half of that.
fn is_price_of_copies(count: u32, points: u32, prices: &[u32]) -> bool {
    (2..=MOST_COPIES).contains(&count)
        && points > 0
        && points.is_multiple_of(count)
        && (prices.iter()).all(|&price| (points / count).abs_diff(price) <= price / 5)
}
