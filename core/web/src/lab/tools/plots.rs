//! Setting the plots up.

use forcelab_labfile::{Model, Plot};
use forcelab_presenter::plots::{Group, fit_name};
use forcelab_presenter::screen::{Purpose, Screen, ShellRequest};
use forcelab_wording::text;

use crate::form::{Form, element};
use crate::icons::Icon;
use crate::lab::quantities;

pub fn show(form: &mut Form, screen: &mut Screen) {
    let known = quantities::of(screen);
    form.add("div.row", |form| {
        let all = (0..screen.plots.list.len()).map(|index| (index, text!(plot_number, number = index + 1)));
        let chosen = form.choice(text!(page_plots), &screen.plots.current, all);
        screen.plots.current = chosen.unwrap_or(screen.plots.current);
        let new = form.menu(text!(new_plot), &known);
        new.into_iter().for_each(|name| screen.add_plot(Plot { y: vec![name], ..Plot::default() }));
    });
    screen.plots.current = screen.plots.current.min(screen.plots.list.len().saturating_sub(1));
    let index = screen.plots.current;
    let Some(extent) = screen.figure(index).map(|figure| figure.extent()) else { return };
    let plot = &mut screen.plots.list[index];
    let known = match screen.playback.run().filter(|_| plot.trials) {
        Some(run) => vec![screen.trials.quantities(&run.description)],
        None => known,
    };
    form.add("div.box", |form| axes(form, plot, &known));
    analysis(form, plot, extent);
    form.add("div.row", |form| {
        for (title, purpose) in
            [(text!(export_csv), Purpose::PlotTable), (text!(export_png), Purpose::PlotPicture)]
        {
            screen.requests.extend(form.button("button", title).then_some(ShellRequest::Choose(purpose)));
        }
        if form.button(element("button").help(text!(remove_plot)), text!(remove)) {
            screen.plots.list.remove(index);
        }
    });
}

fn axes(form: &mut Form, plot: &mut Plot, known: &[Group]) {
    let field = || element("input.wide").with("placeholder", text!(quantity_hint));
    let mut number = 0;
    plot.y.retain_mut(|name| {
        number += 1;
        let is_unwanted = form.add("div.row.tight", |form| {
            form.text("var", "y");
            let typed = form.field(field(), text!(curve_number, number), name);
            typed.into_iter().for_each(|typed| *name = typed.trim().into());
            form.scope(number, |form| form.icon_button(Icon::Close, text!(remove_curve)))
        });
        !is_unwanted && !name.is_empty()
    });
    plot.y.extend(form.menu(text!(add_curve), known));
    form.add("div.row.tight", |form| {
        form.text("var", "x");
        if let Some(name) =
            form.field(field(), text!(x_axis), &plot.x).or(form.menu(text!(choose_quantity), known))
        {
            (plot.x, plot.range) = (name.trim().into(), None);
        }
    });
}

fn analysis(form: &mut Form, plot: &mut Plot, extent: [f64; 2]) {
    form.text("h3", text!(measure_curve));
    form.add(element("div.row").help(text!(plot_range_help)), |form| {
        form.presence(text!(plot_range), &mut plot.range, || extent);
        if let Some([low, high]) = &mut plot.range {
            form.number(text!(range_from), low);
            form.words(text!(range_to));
            form.number(text!(range_to), high);
            *high = high.max(*low);
        }
    });
    let models =
        [None, Some(Model::Line), Some(Model::Parabola), Some(Model::Sine), Some(Model::Exponential)];
    plot.fit = form
        .choice(text!(plot_fit), &plot.fit, models.map(|model| (model, fit_name(model))))
        .unwrap_or(plot.fit);
}
