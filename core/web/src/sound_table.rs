//! A chart without its picture: one curve at a time, as a sentence, a tone and a table.

use forcelab_presenter::plots::{Chart, Series};
use forcelab_wording::text;

use crate::bridge;
use crate::form::{Form, element};
use crate::icons::Icon;

/// The dialog. It holds the chart as that was when the dialog was opened, so that no number changes while it is read.
pub struct SoundTable {
    title: String,
    chart: Chart,
    curve: usize,
}

impl Form {
    /// The button that opens a chart in the dialog. `id` is that of the chart's canvas.
    pub fn sound_table_button(&mut self, id: &str, title: &str, chart: impl FnOnce() -> Chart) {
        let button = element("button.bare.listen").help(text!(plot_as_data)).described(title);
        if self.tool(button.with("id", format!("{id}-data")), Icon::Sound, text!(plot_as_data)) {
            self.chart_asked_for = Some((title.into(), chart()));
        }
    }
}

impl SoundTable {
    pub fn new((title, chart): (String, Chart)) -> SoundTable {
        SoundTable { title, chart, curve: 0 }
    }

    /// Returns whether the dialog has been closed.
    pub fn show(&mut self, form: &mut Form) -> bool {
        form.dialog("dialog#sound-table", text!(plot_as_data), |form| {
            form.text("p", &self.title);
            if self.chart.series.len() > 1 {
                let names = self
                    .chart
                    .series
                    .iter()
                    .enumerate()
                    .map(|(index, it)| (index.to_string(), it.name.clone()));
                let chosen = form.add("label.inline", |form| {
                    form.words(text!(data_curve));
                    form.select(text!(data_curve), &self.curve.to_string(), names)
                });
                self.curve = chosen.and_then(|index| index.parse().ok()).unwrap_or(self.curve);
            }
            let Some(series) = self.chart.series.get(self.curve).filter(|series| !series.points.is_empty())
            else {
                return form.text("p", text!(data_is_empty));
            };
            form.text(element("p#summary").with("role", "status"), series.summary());
            form.add("div.row", |form| {
                if form.tool(
                    element("button.primary").described(text!(data_tone_help)),
                    Icon::Sound,
                    text!(data_listen),
                ) {
                    bridge::play_tone(self.chart.tone(self.curve), Series::TONE_SECONDS);
                }
                form.button("button", text!(data_stop)).then(bridge::stop_tone);
            });
            form.text("p.faint.small", text!(data_tone_help));
            series.omission().into_iter().for_each(|omission| form.text("p.faint.small", omission));
            form.table(series.name.clone(), &series.headings, |form| {
                series.rows().iter().for_each(|[x, y @ ..]| form.row("tr", y, |form| form.words(x)))
            });
        })
    }
}

impl Drop for SoundTable {
    fn drop(&mut self) {
        bridge::stop_tone();
    }
}
