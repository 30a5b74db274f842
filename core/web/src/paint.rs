//! Paints pictures, and the presenter's flat marks, on a 2D canvas.

use std::f64::consts::TAU;

use ecolor::Color32;
use emath::{Pos2, Rect, Vec2, vec2};
use forcelab_presenter::marks::{Mark, Sheet, Stroke};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{CanvasRenderingContext2d, Document, HtmlCanvasElement};

use crate::form::{Element, Form};

/// A canvas has at most this many pixels to a point along each side. More would cost time, and not be seen.
const FINEST: f32 = 2.0;

/// The height of a line of text, over the size of its type.
const LEADING: f32 = 1.2;

/// The page's own type is a little wider than the window's, for which the marks' sizes are chosen.
const TYPE_SCALE: f32 = 0.92;

/// Chinese and Japanese have no spaces, and a line may end after any sign from this one on.
const FIRST_IDEOGRAPH: char = '\u{2e80}';

pub fn css(color: Color32) -> String {
    color.to_hex()
}

fn document() -> Document {
    web_sys::window().and_then(|window| window.document()).expect("the page has a document")
}

pub fn new_canvas() -> HtmlCanvasElement {
    document().create_element("canvas").expect("it is a tag").unchecked_into()
}

/// The page's canvas with this id, and its size in the page's pixels.
pub fn laid_out(id: &str) -> Option<(HtmlCanvasElement, Vec2)> {
    let element: HtmlCanvasElement = document().get_element_by_id(id)?.dyn_into().ok()?;
    let size = vec2(element.client_width() as f32, element.client_height() as f32);
    Some((element, size))
}

impl Form {
    /// Adds a canvas, which must have an id. It can be painted from the next pass on.
    pub fn picture(&mut self, canvas: Element, description: String) -> Option<Canvas> {
        let found = Canvas::find(canvas.id()?);
        self.empty(canvas.with("role", "img").named(description));
        found
    }
}

/// A canvas that has been cleared. All lengths are in points.
pub struct Canvas {
    pub element: HtmlCanvasElement,
    pub area: Rect,
    pub pixels_per_point: f32,
    context: CanvasRenderingContext2d,
}

impl Canvas {
    /// The page's canvas with this id, if it is there and has room.
    pub fn find(id: &str) -> Option<Canvas> {
        Canvas::find_zoomed(id, |_| 1.0)
    }

    /// Given the canvas's size in the page's pixels, `zoom` says how many of those make a point.
    pub fn find_zoomed(id: &str, zoom: impl FnOnce(Vec2) -> f32) -> Option<Canvas> {
        let (element, size) = laid_out(id)?;
        let ratio = web_sys::window()?.device_pixel_ratio() as f32;
        let zoom = zoom(size);
        Canvas::new(element, size / zoom, ratio.min(FINEST) * zoom)
    }

    pub fn new(element: HtmlCanvasElement, size: Vec2, pixels_per_point: f32) -> Option<Canvas> {
        let [width, height] = [size.x, size.y].map(|side| (side * pixels_per_point).round() as u32);
        if width == 0 || height == 0 {
            return None;
        } else if (width, height) != (element.width(), element.height()) {
            element.set_width(width);
            element.set_height(height);
        }
        let context: CanvasRenderingContext2d = element.get_context("2d").ok()??.unchecked_into();
        context.set_transform(pixels_per_point.into(), 0.0, 0.0, pixels_per_point.into(), 0.0, 0.0).ok()?;
        context.clear_rect(0.0, 0.0, size.x.into(), size.y.into());
        context.set_line_join("round");
        context.set_text_baseline("middle");
        context.set_text_align("left");
        Some(Canvas { element, area: Rect::from_min_size(Pos2::ZERO, size), pixels_per_point, context })
    }

    pub fn fill(&self, rect: Rect, color: Color32) {
        let [x, y, width, height] = numbers(rect);
        self.context.set_fill_style_str(&css(color));
        self.context.fill_rect(x, y, width, height);
    }

    /// Stretches another canvas over a rectangle.
    pub fn copy(&self, picture: &HtmlCanvasElement, rect: Rect) {
        let [x, y, width, height] = numbers(rect);
        // This fails only for a picture that has no pixels.
        let _ = self.context.draw_image_with_html_canvas_element_and_dw_and_dh(picture, x, y, width, height);
    }

    /// Lets `draw` fill a sheet for an area, and paints that sheet.
    pub fn sheet<T>(&self, area: Rect, draw: impl FnOnce(&mut Sheet) -> T) -> T {
        let measure = |text: &str, size: f32, width: f32| {
            let lines = self.wrap(text, size, width);
            let widest = lines.iter().map(|line| self.width_of(line)).fold(0.0, f32::max);
            vec2(widest, LEADING * size * lines.len() as f32)
        };
        let mut sheet = Sheet::new(area, &measure);
        let result = draw(&mut sheet);

        let [x, y, width, height] = numbers(area);
        self.context.save();
        self.context.begin_path();
        self.context.rect(x, y, width, height);
        self.context.clip();
        // The browser refuses a mark that has no sensible size, and nothing of it would be seen.
        sheet.marks.into_iter().for_each(|mark| drop(self.paint(mark)));
        self.context.restore();
        result
    }

    fn paint(&self, mark: Mark) -> Result<(), JsValue> {
        let context = &self.context;
        context.begin_path();
        match mark {
            Mark::Segment { ends, stroke, dashes } => {
                self.trace(&ends);
                self.dashed(dashes, || self.stroke(stroke))?;
            }
            Mark::Line { points, stroke } => {
                self.trace(&points);
                self.stroke(stroke);
            }
            Mark::Polygon { corners, fill, stroke } => {
                self.trace(&corners);
                context.close_path();
                self.fill_path(fill);
                self.stroke(stroke);
            }
            Mark::Circle { center, radius, fill, stroke } => {
                context.arc(
                    center.x.into(),
                    center.y.into(),
                    (radius + stroke.width / 2.0).into(),
                    0.0,
                    TAU,
                )?;
                self.fill_path(fill);
                self.stroke(stroke);
            }
            Mark::Rectangle { rect, rounding, fill, stroke } => {
                let [x, y, width, height] = numbers(rect.shrink(stroke.width / 2.0));
                context.round_rect_with_f64(x, y, width, height, rounding.into())?;
                self.fill_path(fill);
                self.stroke(stroke);
            }
            Mark::Text { corner, text, size, width, color } => {
                context.set_fill_style_str(&css(color));
                for (index, line) in self.wrap(&text, size, width).iter().enumerate() {
                    let y = corner.y + LEADING * size * (index as f32 + 0.55);
                    // Each line runs in the direction of its own first letter.
                    context.fill_text(&format!("\u{2068}{line}\u{2069}"), corner.x.into(), y.into())?;
                }
            }
            Mark::Triangles(mut triangles) => {
                triangles.sort_by_key(|(_, color)| color.to_array());
                // A path of many parts is slow to fill, and so is each new colour.
                for batch in triangles.chunk_by(|a, b| a.1 == b.1).flat_map(|same| same.chunks(48)) {
                    context.begin_path();
                    batch.iter().for_each(|(corners, _)| self.trace(corners));
                    self.fill_path(batch[0].1);
                }
            }
        }
        Ok(())
    }

    /// Lets `draw` make its strokes with these lengths of a dash and of a gap.
    pub fn dashed(&self, dashes: Option<[f32; 2]>, draw: impl FnOnce()) -> Result<(), JsValue> {
        let Some(dashes) = dashes else {
            draw();
            return Ok(());
        };
        self.context.set_line_dash(&js_sys::Array::from_iter(dashes.map(JsValue::from)))?;
        draw();
        self.context.set_line_dash(&js_sys::Array::new())
    }

    fn trace(&self, points: &[Pos2]) {
        points.iter().take(1).for_each(|first| self.context.move_to(first.x.into(), first.y.into()));
        points.iter().skip(1).for_each(|point| self.context.line_to(point.x.into(), point.y.into()));
    }

    fn fill_path(&self, color: Color32) {
        if color.a() > 0 {
            self.context.set_fill_style_str(&css(color));
            self.context.fill();
        }
    }

    fn stroke(&self, Stroke { width, color }: Stroke) {
        if width > 0.0 {
            self.context.set_line_width(width.into());
            self.context.set_stroke_style_str(&css(color));
            self.context.stroke();
        }
    }

    /// Sets the type, and breaks a text into lines that fit a width.
    fn wrap(&self, text: &str, size: f32, width: f32) -> Vec<String> {
        self.context.set_font(&format!("{}px system-ui, sans-serif", TYPE_SCALE * size));
        let mut lines = Vec::new();
        for paragraph in text.lines() {
            let mut line = String::new();
            for word in paragraph.split_inclusive(|sign| sign == ' ' || sign >= FIRST_IDEOGRAPH) {
                if width.is_finite()
                    && !line.is_empty()
                    && self.width_of(&(line.clone() + word.trim_end())) > width
                {
                    lines.push(std::mem::take(&mut line).trim_end().into());
                }
                line += word;
            }
            lines.push(line);
        }
        lines
    }

    fn width_of(&self, line: &str) -> f32 {
        self.context.measure_text(line).map_or(0.0, |metrics| metrics.width() as f32)
    }
}

fn numbers(rect: Rect) -> [f64; 4] {
    [rect.left(), rect.top(), rect.width(), rect.height()].map(f64::from)
}
