//! The cells of CSV files.

use forcelab_sim::Failure;

/// Keeps a spreadsheet from running a name from a stranger's lab file as a formula.
pub fn as_text(cell: String) -> String {
    if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell }
}

/// A column's name with its unit.
pub fn heading(name: &str, unit: &str) -> String {
    as_text(if unit.is_empty() { name.into() } else { format!("{name} ({unit})") })
}

/// To the last bit. One that has no value is left empty.
pub fn number(value: f64) -> String {
    if value.is_nan() { String::new() } else { format!("{value:?}") }
}

/// Rows as the bytes of a CSV file.
pub fn to_csv(rows: impl IntoIterator<Item = Vec<String>>) -> Result<Vec<u8>, Failure> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let failed = |error: &dyn std::fmt::Display| Failure::Run(format!("cannot make the table: {error}"));
    rows.into_iter().try_for_each(|row| writer.write_record(row)).map_err(|error| failed(&error))?;
    writer.into_inner().map_err(|error| failed(&error))
}
