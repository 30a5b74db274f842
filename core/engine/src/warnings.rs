//! What the engine tells the user when an answer is less than exact.

pub const WEDGED: &str = "an elastic body is wedged with no room to bounce, so it has been brought to rest";

pub const MANY_IMPACTS: &str = "there were over 100,000 impacts in one step, so the run will be slow";

pub const CROWD: &str = "a crowd of bodies has too many impacts to follow one by one, so each is timed only to \
                         the nearest step. A shorter step is more accurate";

pub const UNSOLVED: &str = "the contact forces could not be found exactly, so some bodies may sink or slip when \
                            they should not. Bodies may be jammed, or may need a shorter step";

pub const JOINTS: &str = "the joints could not all keep their lengths, so the motion and the energy are not \
                          accurate. They may contradict each other, or may need a shorter step";

pub const FROZEN: &str = "there were too many impacts in one step to work out the forces afresh after each, so \
                          the solver has less than its usual accuracy. A shorter step is more accurate";

pub const IMPLICIT: &str = "the equation of an implicit step could not be solved, so the motion and the energy are \
                            not accurate. A force may have a jump, or may need a shorter step";
