//! Keeps a list within a bound by dropping more of it the older it is.

/// Drops items until a quarter of `bound` is free, so that the gap at each is about the same fraction
/// of its age. So the last seconds stay whole, however long the run. The first and last always stay.
pub fn thin<T>(items: &mut Vec<T>, bound: usize, time_of: impl Fn(&T) -> f64, weigh: impl Fn(&[T]) -> usize) {
    let Some(now) = items.last().map(&time_of) else { return };
    let mut fraction = 1.0 / items.len() as f64;
    while items.len() > 2 && weigh(items) > bound / 4 * 3 {
        let times: Vec<_> = items.iter().map(&time_of).collect();
        let (mut kept, mut index) = (times[0], 0);
        items.retain(|_| {
            let (time, next) = (times[index], times.get(index + 1));
            let stays = index == 0 || next.is_none_or(|next| next - kept > fraction * (now - time));
            (kept, index) = (if stays { time } else { kept }, index + 1);
            stays
        });
        fraction *= 1.25;
    }
}
