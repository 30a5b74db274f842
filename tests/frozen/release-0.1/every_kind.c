/* A lab, an integrator and a backend, which between them make every call of the header. */
#include "forcelab.h"

#define TEXT(literal) (FlText) FL_TEXT(literal)
#define DONE (FlOutcome){ 0 }

static void destroy(void *instance) { (void)instance; }
static FlOutcome set_params(void *instance, FlValues values) { (void)instance, (void)values; return DONE; }
static FlOutcome no_forces(void *instance, const FlScene *scene, FlVectors forces) { (void)instance, (void)scene, (void)forces; return DONE; }
static FlOutcome no_potential(void *instance, const FlScene *scene, double *energy) { (void)instance, (void)scene, *energy = 0; return DONE; }

#define DESCRIBE(function, ...) \
    static FlOutcome function(void **instance, const FlInfo **info) { \
        static const FlInfo INFO = { .size = sizeof INFO, __VA_ARGS__ }; \
        *instance = NULL, *info = &INFO; \
        return DONE; \
    }

static const FlReadout READOUTS[] = { { FL_TEXT("hit"), FL_TEXT("m") }, { FL_TEXT("count"), FL_TEXT("") } };
DESCRIBE(create_lab, .name = FL_TEXT("c-lab"), .readouts = { READOUTS, 2 })
DESCRIBE(create_integrator, .name = FL_TEXT("c-leapfrog"))
DESCRIBE(create_backend, .name = FL_TEXT("c-euler"), .supports = FL_SPHERES | FL_PLANES)

/* Drops a soft ball onto the lab file's first scene, or refuses its text "bad". */
static FlOutcome start(void *instance, const FlWorld *world) {
    (void)instance;
    FlText name, text;
    FlBodyIds added;
    FlBodyView peeked;
    if (world->text(world->host, TEXT("bad"), &text)) {
        size_t part[2] = { 1, text.len };
        FlText message[2] = { FL_TEXT("this is bad"), FL_TEXT("Mend it.") };
        return (FlOutcome){ FL_REFUSED, world->locate(world->host, FL_TEXTS, TEXT("bad"), part, message) };
    }
    if (!world->name_in(world->host, FL_SCENES, 0, &name) || !world->peek_scene(world->host, name, &peeked)
        || !world->load_scene(world->host, name, &added) || added.len != peeked.len) {
        return (FlOutcome){ FL_REFUSED, FL_TEXT("no scene") };
    }
    FlBody ball = {
        .rotation.w = 1, .mass = 2, .inertia_factor = 0.4, .material.restitution = { 0.5, true },
        .look = { { 255, 0, 0, 255 }, FL_OCTANTS }, .shape = { FL_SPHERE, { 0.25, 0, 0 } },
    };
    world->remove(world->host, world->add(world->host, TEXT("gone"), &ball));
    FlBodyId id = world->add(world->host, TEXT("ball"), &ball);
    size_t index = world->bodies(world->host).slots.start[id.slot];
    world->bodies_mut(world->host, false).start[index].position.y = 0.25 - world->conditions.gravity.y / 2;

    FlFlight flight = { { 0, 9, 0 }, { 0, -9, 0 }, { 0, 1 } };
    world->set_readout(world->host, TEXT("hit"), world->sweep(world->host, (FlFlights){ &flight, 1 }).start[0].point.y);
    world->set_readout(world->host, TEXT("count"), (double)world->bodies(world->host).all.len);
    return DONE;
}

static FlOutcome input(void *instance, const FlWorld *world, const FlInput *input) { (void)instance, (void)world, (void)input; return DONE; }
static FlOutcome update(void *instance, const FlWorld *world) { (void)instance, (void)world; return DONE; }
static FlOutcome save(void *instance, FlBytes *saved) { (void)instance, *saved = (FlBytes){ 0 }; return DONE; }
static FlOutcome restore(void *instance, FlBytes saved) { (void)instance, (void)saved; return DONE; }

static FlOutcome draw(void *instance, const FlScene *scene, FlMarks *marks, FlText *text) {
    (void)instance, (void)scene;
    static const FlMark STATUS = { .kind = FL_STATUS, .rotation.w = 1, .text = { 0, 6 } };
    *marks = (FlMarks){ &STATUS, 1 }, *text = TEXT("from C");
    return DONE;
}

/* Of one body, whose first kick is made by hand. */
static FlOutcome leapfrog(void *instance, const FlSystem *system, FlState *state, double dt) {
    (void)instance;
    double a[3];
    system->acceleration(system->host, state->t, state->x, state->v, (FlNumbers){ a, 3 });
    for (int i = 0; i < 3; i++) state->v.start[i] += a[i] * dt / 2;
    system->drift(system->host, state, dt);
    system->kick(system->host, state, dt / 2);
    return DONE;
}

/* Of one body that falls. */
static FlOutcome euler(void *instance, const FlStep *step) {
    (void)instance;
    FlVec3 force;
    FlBody *body = step->bodies.start;
    step->forces(step->host, step->time, step->bodies, (FlVectors){ &force, 1 });
    body->position.y += body->velocity.y * step->dt;
    body->velocity.y += force.y / body->mass * step->dt;
    FlContact contact = { .between = { 0, 1 }, .depth = 0.125, .impacts = 1 };
    step->report(step->host, (FlContacts){ &contact, 1 });
    step->warn(step->host, TEXT("a warning from C"));
    return DONE;
}

static const FlLabTable LAB = { sizeof LAB, start, input, update, draw, save, restore };
static const FlForceTable NO_FORCES = { sizeof NO_FORCES, no_forces, no_potential };
static const FlIntegratorTable INTEGRATOR = { sizeof INTEGRATOR, leapfrog };
static const FlBackendTable BACKEND = { sizeof BACKEND, euler };
static const FlPlugin ALL[] = {
    { .size = sizeof(FlPlugin), create_lab, destroy, set_params, .lab = &LAB, .force = &NO_FORCES },
    { .size = sizeof(FlPlugin), create_integrator, destroy, set_params, .integrator = &INTEGRATOR },
    { .size = sizeof(FlPlugin), create_backend, destroy, set_params, .backend = &BACKEND },
};
static const FlPlugin *const PLUGINS[] = { &ALL[0], &ALL[1], &ALL[2] };
static const FlEntry ENTRY = { FL_VERSION, sizeof ENTRY, { PLUGINS, 3 } };

const FlEntry *forcelab_entry(void) { return &ENTRY; }
