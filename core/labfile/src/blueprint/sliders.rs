//! The `sliders` of a lab file.

use forcelab_sdk::Parameter;
use forcelab_wording::{Problem, problem};

use super::builder::Builder;
use super::numbers::Allowed;
use crate::formula::Formula;
use crate::syntax::Slider;

impl Builder<'_> {
    pub(super) fn sliders(&self, written: &[Slider]) -> Result<Vec<Parameter>, Problem> {
        self.check_unique("sliders", written.iter().map(|slider| &slider.name))?;
        let mut sliders = Vec::new();
        for slider @ Slider { name, .. } in written {
            let is_usable = Formula::parse(name).is_ok_and(|formula| formula.variables() == [name.as_str()]);
            if !is_usable || name.contains(['.', '(']) || name.value == "t" {
                return self.refuse(name.place, problem!(slider_name_unusable, name = name.value));
            }
            sliders.push(self.slider(slider)?.unit(&slider.unit).help(&slider.help).restarts());
        }
        Ok(sliders)
    }

    fn slider(
        &self,
        Slider { name, value: written, range: [first, last], whole, .. }: &Slider,
    ) -> Result<Parameter, Problem> {
        let number = |number, field| self.number(number, field, Allowed::Any);
        let (value, low, high) = (number(written, "value")?, number(first, "range")?, number(last, "range")?);
        if low >= high {
            self.refuse(first.place.to(last.place), problem!(range_is_empty))
        } else if !(low..=high).contains(&value) {
            self.refuse(written.place, problem!(outside_slider_range, value, low, high))
        } else if !whole {
            Ok(Parameter::number(name, value, low..=high))
        } else if [value, low, high].iter().all(|number| f64::from(*number as i32) == *number) {
            Ok(Parameter::integer(name, value as i32, low as i32..=high as i32))
        } else {
            self.refuse(written.place, problem!(slider_not_whole))
        }
    }
}
