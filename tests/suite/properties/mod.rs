//! Seeded checks of what must hold for every input.

mod agreement;
mod generate;
mod round_trip;
mod unknowns;
