//! Buttons, fields, menus and tables. Each control returns what the user has done to it.

use ecolor::Color32;
use emath::Vec2;
use forcelab_presenter::plots::Group;
use forcelab_presenter::read_number;
use forcelab_sim::figures::plain;
use forcelab_wording::{shortened, text};

use crate::form::{Element, Form, element};
use crate::icons::Icon;
use crate::paint::css;

impl Form {
    /// Returns whether it was pressed.
    pub fn button(&mut self, button: impl Into<Element>, title: String) -> bool {
        let (button, event) = self.control(button.into(), &title);
        self.text(button, title);
        event.is_some()
    }

    /// A button with an icon. The style sheet hides its title where there is no room.
    pub fn tool(&mut self, button: impl Into<Element>, icon: Icon, title: String) -> bool {
        let (button, event) = self.control(button.into().named(title.clone()), &title);
        self.add(button, |form| {
            icon.show(form);
            form.text("span", title);
        });
        event.is_some()
    }

    /// A button that has only an icon, and its title as a tooltip.
    pub fn icon_button(&mut self, icon: Icon, title: String) -> bool {
        self.tool(element("button.bare").help(title.clone()), icon, title)
    }

    /// A button for each direction on the screen, with these `titles`. Gives the direction that is pressed.
    pub fn arrow_buttons(&mut self, titles: [String; 4], is_enabled: bool) -> Option<Vec2> {
        let all = [
            (Icon::Left, Vec2::LEFT),
            (Icon::Right, Vec2::RIGHT),
            (Icon::Up, Vec2::UP),
            (Icon::Down, Vec2::DOWN),
        ];
        let mut button = |((icon, way), title): ((Icon, Vec2), String)| {
            self.tool(element("button.bare.edged").enabled(is_enabled).help(&*title), icon, title)
                .then_some(way)
        };
        all.into_iter().zip(titles).filter_map(&mut button).last()
    }

    /// Returns whether it has changed.
    pub fn checkbox(&mut self, label: impl Into<Element>, title: String, is_on: &mut bool) -> bool {
        let (input, event) = self.control(element("input").with("type", "checkbox"), &title);
        *is_on ^= event.is_some();
        self.add(label, |form| {
            form.empty(input.with("checked", *is_on));
            form.words(title);
        });
        event.is_some()
    }

    /// A checkbox for something that is there or not.
    pub fn presence<T>(&mut self, title: String, thing: &mut Option<T>, new: impl FnOnce() -> T) {
        let mut is_on = thing.is_some();
        if self.checkbox("label.check", title, &mut is_on) {
            *thing = is_on.then(new);
        }
    }

    /// A row of buttons, of which one is chosen. Gives the value of the button that is pressed.
    pub fn choice<T: PartialEq>(
        &mut self,
        title: String,
        current: &T,
        all: impl IntoIterator<Item = (T, String)>,
    ) -> Option<T> {
        self.add(element("div.choice").with("role", "group").named(title.clone()), |form| {
            let mut button = |(value, name): (T, String)| {
                let button = element("button").pressed(value == *current);
                form.scope(&title, |form| form.button(button, name)).then_some(value)
            };
            all.into_iter().filter_map(&mut button).last()
        })
    }

    /// A menu of values with their names. Gives the value that is chosen.
    pub fn select(
        &mut self,
        title: String,
        current: &str,
        all: impl IntoIterator<Item = (String, String)>,
    ) -> Option<String> {
        let (select, event) =
            self.control(element("select").named(title.clone()).help(title.clone()), &title);
        self.add(select.with("value", current), |form| {
            all.into_iter().for_each(|(value, name)| form.text(element("option").with("value", value), name))
        });
        event.map(|event| event.value)
    }

    /// A menu that shows only its title, with values in groups. Gives the value that is chosen.
    pub fn menu(&mut self, title: String, groups: &[Group]) -> Option<String> {
        let (select, event) = self.control(element("select.menu").named(title.clone()), &title);
        let options = |form: &mut Form, group: &Group| {
            for [value, caption] in &group.quantities {
                form.text(element("option").with("value", &**value), caption)
            }
        };
        self.add(select.with("value", ""), |form| {
            form.text(element("option").with("value", ""), title);
            for group in groups {
                match group.title.is_empty() {
                    true => options(form, group),
                    false => form
                        .add(element("optgroup").with("label", &*group.title), |form| options(form, group)),
                }
            }
        });
        event.map(|event| event.value).filter(|value| !value.is_empty())
    }

    /// A menu that shows only its title. Gives the index of the item that is chosen.
    pub fn actions(&mut self, title: String, items: impl Iterator<Item = String>) -> Option<usize> {
        let quantities = items.enumerate().map(|(index, item)| [index.to_string(), item]).collect();
        self.menu(title, &[Group { title: String::new(), quantities }])?.parse().ok()
    }

    /// Gives the text once the user has changed it and left the field.
    pub fn field(&mut self, input: impl Into<Element>, title: String, current: &str) -> Option<String> {
        let (input, event) = self.control(input.into().named(title.clone()), &title);
        self.empty(input.with("value", current).with("autocapitalize", "off").with("spellcheck", false));
        event.filter(|event| event.is_final).map(|event| event.value)
    }

    /// A field for a number. Returns whether the number has changed.
    pub fn number(&mut self, title: String, value: &mut f64) -> bool {
        self.number_field(title, &plain(*value)).map(|new| *value = new).is_some()
    }

    /// Gives the number that has been typed in place of `shown`.
    pub fn number_field(&mut self, title: String, shown: &str) -> Option<f64> {
        let typed = self.field("input.number", title, shown)?;
        let number = read_number(&typed);
        if number.is_none() {
            self.objection = Some(text!(typed_is_no_number, typed = shortened(&typed, 30)));
        }
        number
    }

    /// Gives the knob's new position, and whether it has been let go.
    pub fn slider(
        &mut self,
        input: impl Into<Element>,
        title: String,
        [first, last]: [f64; 2],
        position: f64,
    ) -> Option<(f64, bool)> {
        let (input, event) = self.control(input.into().with("type", "range").named(title.clone()), &title);
        let filled = ((position - first) / (last - first)).max(0.0);
        let input =
            input.with("min", first).with("max", last).with("style", format!("--filled: {filled:.3}"));
        self.empty(input.with("value", position.to_string()));
        event.and_then(|event| Some((event.value.parse().ok()?, event.is_final)))
    }

    /// A dot in the colour of an arrow or a curve. Text keeps its own colour, which is easier to read.
    pub fn swatch(&mut self, color: Color32) {
        self.empty(element("span.swatch").with("style", format!("background: {}", css(color))));
    }

    /// A table that scrolls sideways if it must. `rows` adds the rows under the headings.
    pub fn table(&mut self, title: String, headings: &[String], rows: impl FnOnce(&mut Form)) {
        let frame = element("div.table").with("role", "group").with("tabindex", 0).named(title);
        let heading = |form: &mut Form, heading: &String| match heading.is_empty() {
            true => form.empty("td"),
            false => form.text(element("th").with("scope", "col"), heading),
        };
        self.add(frame, |form| {
            form.add("table", |form| {
                form.add("thead", |form| {
                    form.add("tr", |form| headings.iter().for_each(|text| heading(form, text)))
                });
                form.add("tbody", rows);
            })
        });
    }

    /// A row of a table. `head` fills its first cell.
    pub fn row<T>(&mut self, row: &'static str, cells: &[String], head: impl FnOnce(&mut Form) -> T) -> T {
        self.add(row, |form| {
            let result = form.add(element("th").with("scope", "row"), head);
            cells.iter().for_each(|cell| form.text("td", cell));
            result
        })
    }

    /// A modal dialog. Returns whether the user has closed it.
    pub fn dialog(&mut self, dialog: &'static str, heading: String, fill: impl FnOnce(&mut Form)) -> bool {
        let (scope, (dialog, escape)) = (dialog, self.control(element(dialog).named(heading.clone()), ""));
        let is_closed = self.add(dialog, |form| {
            form.scope(scope, |form| {
                let is_closed = form.add("div.heading", |form| {
                    form.text("h2", &heading);
                    form.icon_button(Icon::Close, text!(close))
                });
                fill(form);
                is_closed
            })
        });
        is_closed || escape.is_some()
    }
}
