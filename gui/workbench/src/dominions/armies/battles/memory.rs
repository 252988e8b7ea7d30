//! The kernel's working memory for a field, on the heap.

use wargauge_kernel::morale::full::field::{Band, Body, Field, Kind, Memory};
use wargauge_kernel::morale::full::{Company, Member};

pub(crate) struct OwnedMemory {
    members: Vec<Member>,
    bodies: Vec<Body>,
    companies: Vec<Company>,
    bands: Vec<Band>,
    kinds: Vec<Kind>,
    words: Vec<u16>,
}

impl OwnedMemory {
    pub(crate) fn new(field: &Field<'_>) -> Self {
        let needs = field.needs();
        Self {
            members: vec![Member::EMPTY; needs.units()],
            bodies: vec![Body::EMPTY; needs.units()],
            companies: vec![Company::EMPTY; needs.squads()],
            bands: vec![Band::EMPTY; needs.squads()],
            kinds: vec![Kind::EMPTY; needs.kinds()],
            words: vec![0; needs.words()],
        }
    }

    pub(crate) fn lend(&mut self) -> Memory<'_> {
        Memory {
            members: &mut self.members,
            bodies: &mut self.bodies,
            companies: &mut self.companies,
            bands: &mut self.bands,
            kinds: &mut self.kinds,
            words: &mut self.words,
        }
    }
}
