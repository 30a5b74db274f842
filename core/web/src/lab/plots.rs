//! The user's plots, under the scene or in a picture.

use emath::{Align2, Rect, pos2, vec2};
use forcelab_presenter::marks::Stroke;
use forcelab_presenter::playback::Run;
use forcelab_presenter::plots::{Dashes, Figure, Marker};
use forcelab_presenter::screen::{Page, Screen};
use forcelab_presenter::theme;
use forcelab_presenter::theme::Room;
use forcelab_sim::Failure;
use forcelab_wording::{problem, text};

use crate::form::{Form, element};
use crate::paint::{Canvas, css, new_canvas};
use crate::{bridge, chart};

pub fn show(form: &mut Form, screen: &mut Screen) {
    if screen.shows_plots() {
        // The style sheet wraps the plots where there is no room.
        let shown = screen.plots.shown(f32::MAX);
        form.add("div#plots.charts", |form| shown.for_each(|index| plot(form, screen, index)));
    }
}

/// A drag selects a range, and a click clears it.
fn plot(form: &mut Form, screen: &mut Screen, index: usize) {
    let is_current = screen.layout.page == Page::Plots && index == screen.plots.current;
    let Some(figure) = screen.figure(index) else { return };
    let (axes, event) = form.add(if is_current { "figure.current" } else { "figure" }, |form| {
        form.add("figcaption", |form| caption(form, &figure));
        form.sound_table_button(&format!("plot-{index}"), &figure.caption(), || figure.chart());
        let (canvas, event) = form.control(element("canvas.plot").with("id", format!("plot-{index}")), "");
        let canvas = form.picture(canvas, figure.caption());
        (canvas.map(|canvas| chart::draw(&canvas, canvas.area, figure.chart())), event)
    });
    let Some((axes, event)) = axes.zip(event) else { return };
    // The script gives the places at which the drag began and now is.
    let ends: Vec<f32> = event.value.split(' ').flat_map(str::parse).collect();
    match ends[..] {
        [from, to] if (to - from).abs() > 6.0 => {
            screen.plots.drag_range(index, [from, to].map(|place| axes.x_at(place)), axes.grain());
            // The panel would move the plot, so it opens only when the drag is over.
            event.is_final.then(|| screen.pick_plot(index, false));
        }
        _ => _ = event.is_final.then(|| screen.pick_plot(index, true)),
    }
}

fn caption(form: &mut Form, figure: &Figure) {
    for (curve, name) in figure.names().into_iter().enumerate() {
        form.add("span.key", |form| {
            let color = theme::palette(curve);
            match figure.plot.trials {
                true => form.text(
                    element("span")
                        .with("aria-hidden", "true")
                        .with("style", format!("color: {}", css(color))),
                    Marker::of_curve(curve).1,
                ),
                false => sample(form, curve, color),
            }
            form.words(name);
        });
    }
    form.text("span.faint", figure.against());
    if figure.has_readings() {
        form.text("span.key", format!("○ {}", text!(plot_measured)));
    }
    match figure.findings() {
        Err(fault) => form.text("p.alarm", fault),
        Ok(_) if figure.plot.y.is_empty() => form.text("p.faint", text!(plot_is_empty)),
        Ok(findings) => findings.iter().for_each(|finding| form.text("p.finding", finding)),
    }
}

/// A short piece of a curve's line, as its key.
pub fn sample(form: &mut Form, curve: usize, color: ecolor::Color32) {
    let [dash, gap] = chart::pattern(Dashes::of_curve(curve)).unwrap_or([1.0, 0.0]);
    let line = element("path").with("d", "M0 4h24").with("stroke", css(color));
    form.add(element("svg.sample").with("viewBox", "0 0 24 8").with("aria-hidden", "true"), |form| {
        form.empty(line.with("stroke-dasharray", format!("{dash} {gap}")))
    });
}

/// The bytes of a PNG file that shows a plot. It has the light theme, for paper.
pub fn to_png(screen: &mut Screen, index: usize) -> impl Future<Output = Result<Vec<u8>, Failure>> + use<> {
    let title = screen.playback.run().map(Run::title).unwrap_or_default();
    let (room, canvas) = (theme::room(), Canvas::new(new_canvas(), vec2(1280.0, 720.0), 1.0));
    theme::set_room(Room::PAPER);
    let picture = canvas.zip(screen.figure(index)).map(|(canvas, figure)| {
        print(&canvas, &title, &figure);
        canvas.element
    });
    theme::set_room(room);
    async move {
        let png = bridge::to_png(&picture.ok_or(problem!(no_plot))?).await;
        Ok(png.map_err(|error| problem!(cannot_make_picture, error = bridge::cause_of(&error)))?.to_vec())
    }
}

fn print(canvas: &Canvas, title: &str, figure: &Figure) {
    canvas.fill(canvas.area, theme::paper());
    let page = canvas.area.shrink(24.0);
    let write = |place, text: &str, size, color| {
        canvas.sheet(page, |sheet| sheet.text(place, Align2::LEFT_TOP, text, size, color))
    };
    let mut next = write(page.min, title, 22.0, theme::ink()).left_bottom() + vec2(0.0, 6.0);
    for (curve, name) in figure.names().iter().enumerate() {
        let stroke = Stroke::new(theme::thick(2.0), theme::palette(curve));
        // The lengths of the dashes are sound, so the browser has no cause to refuse them.
        let _ = canvas.dashed(chart::pattern(Dashes::of_curve(curve)), || {
            canvas.sheet(page, |sheet| sheet.horizontal(next.x..=next.x + 44.0, next.y + 13.0, stroke))
        });
        next.x = write(next + vec2(50.0, 0.0), name, 15.5, theme::ink()).right() + 12.0;
    }
    let mut top = write(next, &figure.against(), 15.5, theme::faint()).bottom();
    for finding in figure.findings().unwrap_or_default() {
        top = write(pos2(page.left(), top), finding, 15.5, theme::accent()).bottom();
    }
    chart::draw(canvas, Rect::from_min_max(pos2(page.left(), top + 8.0), page.max), figure.chart());
}
