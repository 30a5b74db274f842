### What only a terminal shows, or only the author of a plugin or an assignment sees. It is in English alone.
### Its entries are written as those of `catalogue/en.ftl` are.

## labfile

no_starter_in_language = { $name } has no starter in { $language }
    .remedy = Use the other language, or ask its author to add a `{ $field }`.
assignment_needs_plugin = this kind of assignment needs a `plugin`
    .remedy = Add `plugin: "NAME"`: the name that the scenes use.
not_a_crate = this is not a crate and its version
    .remedy = Write it as "rand": "0.10".
out_of_range = this is out of range
    .remedy = It must be from { $low } to { $high }.
no_checks = there are no checks
    .remedy = Add at least one.
check_name_twice = two checks have this name
    .remedy = Rename one of them.
check_name_is_column = the gradebook has a column of this name already
    .remedy = Rename the check.
scene_without_lab = this scene does not use the student's plugin
    .remedy = Add `plugin: "{ $plugin }"` to it.
scene_without_force = this scene does not use the student's plugin
    .remedy = Add `Plugin(name: "{ $plugin }")` to its `forces`.
negative_points = points cannot be negative
    .remedy = Use 0 for a check that only advises.
negative_time = a time cannot be negative
    .remedy = Use 0 to look only at the start.
check_expects_nothing = this check expects nothing
    .remedy = Put a test in its `expect`.
lab_file_is_own_scene = a lab file that is handed in is its own scene
    .remedy = Remove this.
unknown_scene = there is no scene `{ $scene }`
    .remedy = { $suggestion }
check_lacks_scene = this check has no `scene`
    .remedy = Name one of the `scenes`.
scene_lacks_slider = the scene has no such slider
    .remedy = { $suggestion }
test_lacks_formula = this has no formula
    .remedy = Give `own`, `each` or both.
value_is_unbounded = this value could be anything
    .remedy = Give `is`, `at_least` or `at_most`.
reference_needs_solver = only a solver can be held against the reference
    .remedy = Use `Force`, `Conserves` or `Value`.
within_not_positive = `within` must be more than zero
    .remedy = Leave room for rounding, such as 1e-9.
name_is_quantity = `{ $name }` means a body's own quantity here
    .remedy = Give the slider or readout of that name another.

## study

order_is_adaptive = it chooses its own steps, so its tolerance is varied instead
order_always_divided = the engine divides even its shortest steps
progress_tolerance = { $solver } with tolerance { $tolerance }
order_lacks_reference = there is no reference
order_cannot_run = it cannot run this lab
progress_sweep = { $solver } with dt = { $dt } s
order_always_stops = it stops at every step
order_error_too_small = its error is too small to measure at any step
order_too_few_steps = its error can be measured at too few steps
order_no_power_law = its error follows no power law

## grading

gradescope_memory = this assignment needs { $megabytes } MB, and Gradescope gives { $default_megabytes } MB unless you choose more in its settings.
gradescope_time = slow work may take { $seconds } s, and Gradescope allows { $default_seconds } s unless you choose more in its settings.
several_submissions = There are several submissions here: { $names }. Hand in one.
check_not_run = Not run.
check_may_be_misspelt = the assignment's check `{ $check }` uses `{ $name }`, which may be a slip for `{ $meant }`
    .remedy = Mend the check. If students are to define `{ $name }`, say so in the handout.
validation_trouble = with seed { $seed }, { $trouble }
solution_loses_marks =
    with seed { $seed } the solution earns { $score } of { $most }:
      { $remarks }
starter_earns_too_much = with seed { $seed } the starter earns { $score } of { $most }, which is not under a quarter
    .remedy = It passes { $passed }. Make those checks need some work.
assignment_plugin_unknown = the assignment's `plugin` is `{ $name }`, but there is no such lab
    .remedy = { $suggestion } Or give its library with `--plugin`.
gives_no_number = It gives no number.
scene_cannot_start = this scene cannot start
    .remedy = { $why }

## host

give_a_library = Give the .{ $ending } file that `cargo build` makes from a `cdylib` crate, or a .py file.
library_of_other_system = it was built for { $system }, and a library runs only on the system that it was built for
    .remedy = Use its source instead.
not_a_library = it is not a library for this system ({ $cause })
    .remedy = { $remedy }
not_a_plugin = it is a library, but not a Forcelab plugin: it has no `forcelab_entry`
    .remedy = Its source needs a line `export!(KIND: MyType);`, where KIND is lab, force, integrator or backend.
building_sdk = building the SDK, which takes a minute the first time
several_solutions = { $path } holds several pieces of work
    .remedy = Give one.
progress_seed = seed { $seed }
starter_broken =
    the starter of { $assignment } is broken, so nothing was marked: { $cause }
    Mend it
    .remedy = If students are to fill its gaps before it compiles, add `starter_compiles: false` to the assignment.
toolchain_broken =
    nothing was marked, because even Forcelab's own starter fails on this machine: { $cause }
    Run `forcelab doctor`, and check that the disk is not full.
no_temporary_folder = cannot make a temporary folder: { $error }
cannot_copy_work = its files cannot be copied: { $error }
    .remedy = Check their permissions, and that the disk is not full.
linker_on_windows = Install Visual Studio's Build Tools, with "Desktop development with C++".
linker_on_macos = Run `xcode-select --install`.
linker_on_linux = Install a C compiler (on Debian and Ubuntu: `sudo apt install gcc libc6-dev`).
cannot_build_sdk = cannot build the SDK in { $folder }: { $cause }
compiler_is_stuck = the compiler had not ended after { $seconds } s.
compiler_too_slow = it had not compiled after { $processor_seconds } s of processor time.
compiler_was_killed = the compiler was killed, perhaps because memory ran short.
compiler_failed =
    the compiler failed, but found no fault in the source:
    { $first }
compile_error =
    it does not compile:
    { $first }
compile_errors =
    it does not compile:
    { $first }
    and { $more } more errors
cannot_write_folder = cannot write { $path }: { $error }
    .remedy = Choose a folder that can be written to.
folder_not_empty = { $folder } is there already, and nothing is overwritten
    .remedy = Choose a new or empty folder.
tool_not_found = `{ $name }` was not found
    .remedy = Install Rust from https://rustup.rs, and open a new terminal.
cannot_run_tool = cannot run `{ $name }`: { $error }
rust_too_old = { $version } is too old: the SDK needs { $least }
    .remedy = Run `rustup update`.
cannot_link = { $version } cannot link a library: { $cause }
    .remedy = { $remedy }
nothing_to_watch = { $path } has no Cargo.toml, no { $script } and no { $scene }
    .remedy = Give a folder that `forcelab new` has made, or a .py file.
build_was_stopped = the build was stopped
crate_is_no_library = the crate makes no library that can be loaded
    .remedy = Under [lib] in Cargo.toml, add: crate-type = ["cdylib"]
cannot_copy = cannot copy { $path }: { $error }
how_to_try_it =
    ## Trying it

        forcelab watch                      # shows it, and again each time that you save
        forcelab grade assignment.ron .     # marks it, on the checks that are not hidden

    Edit `{ $file }`, and hand in that file, or a ZIP of this folder. The scenes are drawn afresh for each marking.
hint_and_error =
    hint: { $hint }
    { $error }
slip_integer = Rust never mixes whole numbers with real ones, and 1/2 is 0. Write 0.5, or 1.0 / 2.0, or `n as f64`.
slip_power = Rust has no ** and its ^ is no power. Write x.powi(2) for a whole power, or x.powf(1.5) for any other.
slip_moved = Arithmetic uses up a `Vector`. Put & before one that you will use again, as in `&state.v * dt`.
python_not_found = Python { $least } or later was not found
    .remedy = { $remedy } Then open a new terminal, or give its path in FORCELAB_PYTHON.
chosen_python_not_found = FORCELAB_PYTHON names { $name }, which does not run as Python
    .remedy = Correct that variable, or remove it to use the Python on the path.
python_too_old = { $program } is Python { $version }, and plugins need { $least } or later
    .remedy = { $remedy } Then open a new terminal, or give its path in FORCELAB_PYTHON.
python_from_its_site = Install it from https://www.python.org/downloads/.
python_on_linux = Install it (on Debian and Ubuntu: `sudo apt install python3`).
python_died = Python has ended: { $cause }
python_closed_its_pipe = it closed the pipe through which Forcelab calls it

## viewer: graphics

no_display = there is no display to open a window on
    .remedy = Run Forcelab from a desktop, or over `ssh -X`. `forcelab run` and `forcelab shot` need no display.
no_adapter = there is no graphics adapter to draw with
    .remedy = Install your graphics driver, or a software one (on Debian and Ubuntu: `sudo apt install mesa-vulkan-drivers`). `forcelab run` needs none.
graphics_failed = the graphics system could not start: { $cause }
    .remedy = Check that your desktop's libraries are installed (on Debian and Ubuntu: `sudo apt install libxkbcommon-x11-0 libxcursor1 libxi6`).
adapter_in_software = { $name } on { $backend }, in software, which is slow
adapter = { $name } on { $backend }
adapter_without_display = { $adapter }. There is no display, so no window was tried
only_pictures = the graphics adapter can draw pictures, but not in a window
    .remedy = Install a Vulkan driver (on Debian and Ubuntu: `sudo apt install mesa-vulkan-drivers`). OpenGL alone needs X11 or XWayland.

## cli

tip_open = a lab is opened with `forcelab open LAB`
must_be_finite = it must be a finite number
must_not_be_negative = it must be a finite number, and not negative
must_be_positive = it must be a finite number, and more than zero
must_be_assignment = write it as NAME=VALUE
must_be_size = write it as 1280x720, with each side from 200 to 4096
solution_for_one = `--solution` is for one assignment
    .remedy = Give only that.
in_file = { $name }: { $cause }
solution_fails = { $path } fails on { $failed } of { $seeds } seeds
    .remedy = For one, { $first }
no_solver_finished = no solver got to the end
    .remedy = Try a shorter `--time` or `--dt`.
advice_shorter_time = With a shorter `--time` the checks come sooner.
simulation_did_not_start = the simulation could not start.
gradescope_is_for_one = Gradescope's results are for one student, so with several submissions they give no marks.
students_copy = { $name } is a student's copy, which lacks the hidden checks
    .remedy = For the full marks, use the teacher's own file.
not_marked = { $name } was not marked, and has no score: { $trouble }
cannot_make_feedback_folder = cannot make the folder { $path }: { $error }
    .remedy = Choose another after `--feedback`.
lesson_feedback_would_replace = the feedback would replace { $path }, which is not feedback
    .remedy = Give `--feedback` another folder.
option_is_for_lessons = `--html` is for the hand-ins of a lesson, and this is an assignment
options_are_for_assignments = `--seed`, `--gradescope` and `--autograder` are for assignments, and this is a lesson
no_hand_in_found = none of those files is a hand-in of this lesson
feedback_would_replace = `--feedback` would replace { $path }, which is not feedback
    .remedy = Put a new folder after `--feedback`, and add `--seed { $seed }` to get the same marks.
autograder_needs_linux = the autograder holds this program, and Gradescope runs Linux on x86-64
    .remedy = Make it on such a machine, or in WSL.
cannot_make_autograder = cannot make the autograder: { $error }
program_not_found = cannot find this program's file: { $error }
one_solver_only = this command takes one solver
    .remedy = `compare` and `open` take several.
recording_is_no_lab = { $path } is a recording, and no lab
    .remedy = Play it with `forcelab replay`.
not_a_quantity = `{ $quantity }` is not a quantity, such as `ball.y`
    .remedy = { $fault }
worker_lost_pipes = the worker lost its pipes: { $error }
cannot_print = cannot write the result: { $error }
output_is_written_twice = `{ $other }` writes as well
output_is_work = looks like somebody's work
output_is_input = this command reads
output_would_replace = `{ $option }` would replace { $path }, which { $why }
    .remedy = Put the name of a new file after `{ $option }`.
with_settings = with { $settings }: { $cause }
event_missed = with { $settings }: `{ $event }` had not happened by the lab's duration, { $duration } s
    .remedy = Try a longer `--time`.
swept_twice = `{ $name }` is swept twice
    .remedy = Give all its values in one `--sweep`.
too_many_trials = this is more than { $most_trials } trials
    .remedy = Sweep fewer values.
old_table_is_kept = the old table is left as it was
    .remedy = Give `--csv` a new name to get the rows up to the failure.
share_has_no_pupil = a lesson is shared with no `--pupil`, because each pupil types their own name
plugin_cannot_be_shared = this lab needs the plugin `{ $name }`, and a browser runs only the bundled plugins
    .remedy = Share the plugin's source instead.
cannot_serve = cannot serve on port { $port }: { $error }
    .remedy = Choose another with `--port`.
serving_here = Forcelab is at { $address } on this computer. Ctrl+C stops it.
serving_to_room = Others on this network can open { $address }
picture_is_png = cannot write { $path }: the picture is a PNG
    .remedy = End its name with `.png`.
comparison_instead =
    { $why }
    Here is a comparison without a window instead; `forcelab --help` shows more.{ "\u000A" }
no_viewer = this Forcelab was built without its `viewer` feature, so it cannot draw
    .remedy = Build it again without `--no-default-features`.
