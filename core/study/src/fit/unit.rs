//! The unit of a slope, an area or a fit's constant.

/// The unit that is `y` and `x` to these powers, as in m/s², or "" if either that it needs is unknown.
pub fn unit_of([y, x]: [&str; 2], powers: [i32; 2]) -> String {
    let mut factors: Vec<(&str, i32)> = Vec::new();
    for (unit, power) in [y, x].into_iter().zip(powers).filter(|(_, power)| *power != 0) {
        if unit.is_empty() {
            return String::new();
        }
        for (sign, side) in [1, -1, -1].into_iter().zip(unit.splitn(3, '/')) {
            for symbol in side.trim_matches(['(', ')']).split('·').filter(|symbol| *symbol != "1") {
                let own = if symbol.ends_with('²') {
                    2
                } else if symbol.ends_with('³') {
                    3
                } else {
                    1
                };
                let symbol = symbol.trim_end_matches(['²', '³']);
                match factors.iter_mut().find(|(known, _)| *known == symbol) {
                    Some((_, total)) => *total += sign * own * power,
                    None => factors.push((symbol, sign * own * power)),
                }
            }
        }
    }
    let [above, below] = [1, -1].map(|sign| {
        let raised = |(symbol, power): &(&str, i32)| match power * sign {
            ..=0 => None,
            power @ 1..=3 => Some(format!("{symbol}{}", ["", "²", "³"][power as usize - 1])),
            power => Some(format!("{symbol}^{power}")),
        };
        factors.iter().filter_map(raised).collect::<Vec<_>>()
    });
    let top = if above.is_empty() { "1".into() } else { above.join("·") };
    match &below[..] {
        [] => above.join("·"),
        [only] => format!("{top}/{only}"),
        _ => format!("{top}/({})", below.join("·")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn units_multiply_and_cancel() {
        let cases = [
            (["m/s", "s"], [1, -1], "m/s²"),
            (["m/s", "s"], [1, 1], "m"),
            (["N", "m"], [1, 1], "N·m"),
            (["m", "s"], [0, -1], "1/s"),
            (["m", "m/s"], [1, -2], "s²/m"),
            (["J", "kg·m/s"], [1, -1], "J·s/(kg·m)"),
            (["m", ""], [1, -1], ""),
        ];
        cases.into_iter().for_each(|(units, powers, unit)| assert_eq!(unit_of(units, powers), unit));
    }
}
