//! Remembers what has been worked out for each fixed text of the program, which the grammar asks for again and again.

use std::sync::OnceLock;

/// A text's address and length.
type Place = (usize, usize);

/// `SLOTS` is a power of two, well above the number of texts.
pub struct ByAddress<T: 'static, const SLOTS: usize>([OnceLock<(Place, &'static T)>; SLOTS]);

impl<T, const SLOTS: usize> ByAddress<T, SLOTS> {
    pub const fn new() -> Self {
        Self([const { OnceLock::new() }; SLOTS])
    }

    #[inline]
    pub fn get(&self, text: &'static str, make: fn(&'static str) -> T) -> &'static T {
        let place = (text.as_ptr().addr(), text.len());
        let first = ((place.0 ^ place.1 << 20) as u32).wrapping_mul(0x9e37_79b1) as usize >> 16;
        match self.0.get(first % SLOTS).and_then(OnceLock::get) {
            Some((known, value)) if *known == place => value,
            _ => self.search(first, place, &|| Box::leak(Box::new(make(text)))),
        }
    }

    #[inline(never)]
    fn search(&self, first: usize, place: Place, make: &dyn Fn() -> &'static T) -> &'static T {
        let slots = (first..first + SLOTS).filter_map(|slot| self.0.get(slot % SLOTS));
        let mut filled = slots.map(|slot| slot.get_or_init(|| (place, make())));
        filled.find(|(known, _)| *known == place).map_or_else(make, |(_, value)| value)
    }
}

#[test]
fn each_text_has_its_own_value_even_when_the_slots_run_out() {
    let lengths = ByAddress::<usize, 2>::new();
    for text in ["a", "bb", "ccc", "a", "ccc"] {
        assert_eq!(*lengths.get(text, str::len), text.len());
    }
}
