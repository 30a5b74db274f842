/* A lab, a force and a backend, which between them use what release 0.2 added to the header. */
#include "forcelab.h"

#define TEXT(literal) (FlText) FL_TEXT(literal)
#define DONE (FlOutcome){ 0 }
#define REFUSE(why) (FlOutcome){ FL_REFUSED, FL_TEXT(why) }
#define COUNT(array) (sizeof(array) / sizeof *(array))

static void destroy(void *instance) { (void)instance; }
static FlOutcome set_params(void *instance, FlValues values) { (void)instance, (void)values; return DONE; }
static FlOutcome no_forces(void *instance, const FlScene *scene, FlVectors forces) { (void)instance, (void)scene, (void)forces; return DONE; }
static FlOutcome no_potential(void *instance, const FlScene *scene, double *energy) { (void)instance, (void)scene, *energy = 0; return DONE; }

#define DESCRIBE(function, own, spanish, ...) \
    static FlOutcome function(void **instance, const FlInfo **info) { \
        static const FlTranslation PHRASES[] = { { FL_TEXT("es"), FL_TEXT(own), FL_TEXT(spanish) } }; \
        static const FlInfo INFO = { .size = sizeof INFO, .name = FL_TEXT(own), .translations = { PHRASES, 1 }, __VA_ARGS__ }; \
        *instance = NULL, *info = &INFO; \
        return DONE; \
    }

static const FlReadout READOUTS[] = { { FL_TEXT("corners"), FL_TEXT("") } };
static const FlForceLabel LABELS[] = { { FL_TEXT("thrust"), 0 }, { FL_TEXT("couple"), FL_ON_ROTATION } };
DESCRIBE(create_lab, "workshop", "taller", .readouts = { READOUTS, 1 }, .supports = FL_WELDS)
DESCRIBE(create_force, "twist", "giro", .forces = { LABELS, 2 })
DESCRIBE(create_backend, "follower", "seguidor",
    .supports = FL_SPHERES | FL_CYLINDERS | FL_DRIVEN | FL_PLANAR | FL_TORQUES | FL_HINGES | FL_TRACKS)

/* The lab */

static FlBodyId post, gem;

static FlBody new_body(FlShape shape, double mass, double x, double y) {
    return (FlBody){
        .position = { x, y, 0 }, .rotation.w = 1, .mass = mass, .inertia_factor = shape.kind == FL_CYLINDER ? 0.5 : 0.4,
        .look = { { 255, 0, 0, 255 }, FL_PLAIN }, .shape = shape,
    };
}

static FlBodyId add(const FlWorld *world, FlText name, FlBody body) { return world->add(world->host, name, &body); }

/* Cuts the lab file's string, and hangs a body on a joint of each kind. */
static FlOutcome start(void *instance, const FlWorld *world) {
    (void)instance;
    if (!world->remove_joint(world->host, world->find_joint(world->host, TEXT("string")))) return REFUSE("there is no string");

    FlShape ball = { FL_SPHERE, { 0.25, 0, 0 } }, wheel = { FL_CYLINDER, { 0.5, 0.2, 0 } }, hull;
    FlVec3 corners[] = { { 0.5, 0, 0 }, { -0.5, 0, 0 }, { 0, 0.5, 0 }, { 0, -0.5, 0 }, { 0, 0, 0.5 }, { 0, 0, -0.5 }, { 0, 0, 0 } };
    FlVec3 center, level[] = { { 19, 0, 0 }, { 20, 0, 0 }, { 21, 0, 0 }, { 22, 0, 0 } };
    if (!world->hull((FlVectors){ corners, COUNT(corners) }, &hull, &center) || hull.kind != FL_HULL) return REFUSE("there is no hull");
    world->set_readout(world->host, TEXT("corners"), (double)fl_hull(&hull)->vertices.len);

    FlBody fixed = new_body((FlShape){ .kind = FL_POINT }, 1, 0, 1), spinning = new_body(wheel, 2, 14, 0), sliding = new_body(ball, 1, 20, 0);
    fixed.fixed = true, spinning.spin.z = 3, sliding.velocity.x = 2;
    post = add(world, TEXT("post"), fixed);
    gem = add(world, TEXT("gem"), new_body(hull, 1, 26, 0));
    FlBodyId rodded = add(world, TEXT("rodded"), new_body(ball, 1, 2, -1)), roped = add(world, TEXT("roped"), new_body(ball, 1, 4, -1));
    FlBodyId heavy = add(world, TEXT("heavy"), new_body(ball, 3, 6, -2)), light = add(world, TEXT("light"), new_body(ball, 1, 8, -2));
    FlBodyId drum = add(world, TEXT("drum"), new_body(wheel, 2, 10, 0)), bucket = add(world, TEXT("bucket"), new_body(ball, 1, 9.5, -2));
    FlBodyId driven = add(world, TEXT("driven"), new_body(wheel, 2, 12, 0)), braked = add(world, TEXT("braked"), spinning);
    FlBodyId wedge = add(world, TEXT("wedge"), new_body((FlShape){ FL_WEDGE, { 0.5, 0.5, 0.5 } }, 1, 16, 0));
    FlBodyId top = add(world, TEXT("top"), new_body(ball, 1, 18, -1)), bead = add(world, TEXT("bead"), sliding);

    FlJointPlan plans[] = {
        { .kind = FL_ROD, .between = { post, rodded }, .has_at = true, .at = { { 2, 0, 0 }, { 2, -0.75, 0 } } },
        { .kind = FL_ROPE, .between = { post, roped }, .has_at = true, .at = { { 4, 0, 0 }, { 4, -0.75, 0 } }, .length = 1.25 },
        { .kind = FL_PULLEY, .between = { heavy, light }, .over = { { 6, 0, 0 }, { 8, 0, 0 } } },
        { .kind = FL_HINGE, .between = { post, drum }, .has_at = true, .at = { { 10, 0, 0 }, { 10, 0, 0 } }, .axis.z = 1 },
        { .kind = FL_SPOOL, .between = { bucket, drum }, .has_at = true, .at = { { 9.5, 0, 0 }, { 9.5, 0, 0 } } },
        { .kind = FL_HINGE, .between = { post, driven }, .has_at = true, .at = { { 12, 0, 0 }, { 12, 0, 0 } }, .axis.z = 1, .has_motor = true, .motor = 3 },
        { .kind = FL_HINGE, .between = { post, braked }, .has_at = true, .at = { { 14, 0, 0 }, { 14, 0, 0 } }, .axis.z = 1, .friction = 0.5 },
        { .kind = FL_RAIL, .between = { post, wedge }, .axis.y = -1, .has_limits = true, .limits = { -1, 0.125 } },
        { .kind = FL_BALL, .between = { post, top }, .has_at = true, .at = { { 18, 0, 0 }, { 18, 0, 0 } } },
        { .kind = FL_TRACK, .between = { bead, bead }, .through = { level, COUNT(level) }, .is_one_sided = true, .friction = 0.25 },
    };
    FlText refusal = { 0 };
    for (size_t i = 0; i < COUNT(plans); i++) {
        plans[i].size = sizeof(FlJointPlan);
        if (!world->add_joint(world->host, TEXT(""), &plans[i], &refusal)) return (FlOutcome){ FL_REFUSED, refusal };
    }
    FlJointPlan senseless = { .size = sizeof senseless, .kind = FL_RAIL, .between = { post, gem } };
    if (world->add_joint(world->host, TEXT(""), &senseless, &refusal) || !refusal.len) return REFUSE("a rail with no axis was taken");
    return DONE;
}

/* Catches the gem after a quarter of a second. */
static FlOutcome update(void *instance, const FlWorld *world) {
    (void)instance;
    if (world->conditions.time < 0.25 || world->find_joint(world->host, TEXT("catch"))) return DONE;
    FlJointPlan weld = { .size = sizeof weld, .kind = FL_WELD, .between = { post, gem } };
    FlText refusal;
    return world->add_joint(world->host, TEXT("catch"), &weld, &refusal) ? DONE : (FlOutcome){ FL_REFUSED, refusal };
}

static FlOutcome input(void *instance, const FlWorld *world, const FlInput *input) { (void)instance, (void)world, (void)input; return DONE; }
static FlOutcome save(void *instance, FlBytes *saved) { (void)instance, *saved = (FlBytes){ 0 }; return DONE; }
static FlOutcome restore(void *instance, FlBytes saved) { (void)instance, (void)saved; return DONE; }
static FlOutcome draw(void *instance, const FlScene *scene, FlMarks *marks, FlText *text) {
    (void)instance, (void)scene, *marks = (FlMarks){ 0 }, *text = TEXT("");
    return DONE;
}

/* The force. The rows are the two labels' forces, and then their torques. */
static FlOutcome twist(void *instance, const FlScene *scene, FlVectors rows) {
    (void)instance;
    size_t moving = scene->bodies.moving;
    for (size_t i = 0; i < moving; i++) rows.start[i].x += 1, rows.start[3 * moving + i].z += 2;
    return DONE;
}

/* The backend. It knows only what its scene has: a free ball, a motor about z, and a bead on a track. */
static FlOutcome follow(void *instance, const FlStep *step) {
    (void)instance;
    FlVec3 forces[8], torques[8];
    double middle = step->time + step->dt / 2;
    step->drive(step->host, middle, step->bodies);
    step->loads(step->host, middle, step->bodies, (FlVectors){ forces, step->moving }, (FlVectors){ torques, step->moving });
    for (size_t i = 0; i < step->moving; i++) {
        FlBody *body = &step->bodies.start[i];
        if (!(body->reserved[1] & FL_IS_PLANAR) || body->reserved[1] & FL_IS_SCRIPTED) return REFUSE("a moving body has the wrong flags");
        if (body->shape.kind != FL_SPHERE) continue;
        double radius = body->shape.measures.x;
        body->velocity.x += forces[i].x / body->mass * step->dt;
        body->spin.z += torques[i].z / (body->inertia_factor * body->mass * radius * radius) * step->dt;
    }
    for (size_t j = 0; j < step->joints.len; j++) {
        FlBody *body = &step->bodies.start[step->joints.start[j].between[1]];
        FlMounting *mounting = &step->mountings.start[j];
        if (mounting->has_motor) {
            double rates[2];
            step->motor(step->host, j, step->time, rates);
            body->spin.z = rates[0] + rates[1] * step->dt;
        } else if (step->joints.start[j].kind == FL_TRACK) {
            /* The parameter s is a length, and the bead keeps its speed of 1 m/s. */
            FlVec3 point[3];
            step->curve(step->host, j, mounting->coordinate += step->dt, point);
            body->position = point[0], body->velocity = point[1];
        }
    }
    return DONE;
}

static const FlLabTable LAB = { sizeof LAB, start, input, update, draw, save, restore };
static const FlForceTable NO_FORCES = { sizeof NO_FORCES, no_forces, no_potential };
static const FlForceTable TWIST = { sizeof TWIST, twist, no_potential };
static const FlBackendTable BACKEND = { sizeof BACKEND, follow };
static const FlPlugin ALL[] = {
    { .size = sizeof(FlPlugin), create_lab, destroy, set_params, .lab = &LAB, .force = &NO_FORCES },
    { .size = sizeof(FlPlugin), create_force, destroy, set_params, .force = &TWIST },
    { .size = sizeof(FlPlugin), create_backend, destroy, set_params, .backend = &BACKEND },
};
static const FlPlugin *const PLUGINS[] = { &ALL[0], &ALL[1], &ALL[2] };
static const FlEntry ENTRY = { FL_VERSION, sizeof ENTRY, { PLUGINS, 3 } };

const FlEntry *forcelab_entry(void) { return &ENTRY; }
