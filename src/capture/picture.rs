//! Frames as RGB pictures and PNG files.

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ImageError, Rgb, RgbImage};

use crate::formats::screen::{Border, Frame};

/// The level of a lit gun, without and with BRIGHT.
const LEVELS: [u8; 2] = [0xD7, 0xFF];

/// The sixteen colours by number: bit 0 is blue, 1 red, 2 green and 3 BRIGHT.
pub const PALETTE: [[u8; 3]; 16] = {
    let mut palette = [[0; 3]; 16];
    let mut colour = 0;
    while colour < 16 {
        let level = LEVELS[colour as usize >> 3];
        palette[colour as usize] =
            [(colour >> 1 & 1) * level, (colour >> 2 & 1) * level, (colour & 1) * level];
        colour += 1u8;
    }
    palette
};

#[derive(Clone, PartialEq, Eq)]
pub struct Picture(pub RgbImage);

impl Picture {
    pub fn of_frame(frame: &Frame, border: Border, scale: u32) -> Self {
        let (width, height) = border.size();
        let (width, height) = (width as u32, height as u32);
        let pixels = frame.pixels(border);
        Self(RgbImage::from_fn(width * scale, height * scale, |x, y| {
            Rgb(PALETTE[usize::from(pixels[(y / scale * width + x / scale) as usize])])
        }))
    }

    pub fn to_png(&self) -> Result<Vec<u8>, ImageError> {
        let mut png = Vec::new();
        // Flat colours compress best when each line is told by its difference from the last.
        let encoder =
            PngEncoder::new_with_quality(&mut png, CompressionType::Level(3), FilterType::Up);
        self.0.write_with_encoder(encoder)?;
        Ok(png)
    }
}
