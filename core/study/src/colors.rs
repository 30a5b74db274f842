//! The colours that tell the runs of a comparison apart, on a screen and on a page.

/// The colours of the solvers, in order. They differ in lightness too, for colour-blind eyes.
const COLORS: [u32; 8] = [0xd55e00, 0x0072b2, 0x009e73, 0xb0489a, 0xb89200, 0x56b4e9, 0x5b2c4f, 0x8c510a];

/// The colour of the solver with this index, as 0xRRGGBB.
pub fn color_of(index: usize) -> u32 {
    COLORS[index % COLORS.len()]
}

/// The colour of the reference.
pub const REFERENCE_COLOR: u32 = 0x6b7280;
