//! How a body is painted. None of this touches the physics.

/// An sRGB colour: red, green, blue and opacity.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub [u8; 4]);

impl Color {
    /// Not drawn. A body of this colour still collides, like a sheet of glass.
    pub const INVISIBLE: Color = Color([0; 4]);

    /// An opaque colour written as on the web: `Color::hex(0xff8800)`.
    pub const fn hex(rgb: u32) -> Color {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Color([red, green, blue, 255])
    }

    /// The same colour with an opacity from 0 to 1.
    pub const fn faded(self, opacity: f64) -> Color {
        let [red, green, blue, _] = self.0;
        Color([red, green, blue, (opacity * 255.0) as u8])
    }

    /// The colour that is `fraction` of the way to `other`, for a fraction from 0 to 1.
    #[inline]
    pub fn mixed(self, other: Color, fraction: f64) -> Color {
        let fraction = fraction.clamp(0.0, 1.0);
        let mix = |from: u8, to: u8| f64::from(from) * (1.0 - fraction) + f64::from(to) * fraction;
        Color(std::array::from_fn(|channel| (mix(self.0[channel], other.0[channel]) + 0.5) as u8))
    }
}

/// A texture that the window computes, tinted by the body's colour.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern(#[doc(hidden)] pub u32);

impl Pattern {
    /// One flat colour.
    pub const PLAIN: Pattern = Pattern(0);
    /// Light and dark eighths, which show how a ball turns.
    pub const OCTANTS: Pattern = Pattern(1);
    /// Squares of half a metre.
    pub const TILES: Pattern = Pattern(2);
    /// Courses of bricks.
    pub const BRICKS: Pattern = Pattern(3);
    /// Wooden boards.
    pub const BOARDS: Pattern = Pattern(4);
    /// Rows of windows on the upright faces.
    pub const WINDOWS: Pattern = Pattern(5);
    /// The lab draws the body itself. It still has its arrows and trail, and can be selected.
    pub const CUSTOM: Pattern = Pattern(6);
}

/// A body's colour and texture.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    /// The colour.
    pub color: Color,
    /// The texture.
    pub pattern: Pattern,
}
