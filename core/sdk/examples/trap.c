/* A force plugin in C: F = −k·x, towards the origin.
 *
 *     cc -shared -fPIC -I../include trap.c -o libtrap.so
 */
#include <stdlib.h>

#include "forcelab.h"

typedef struct { double k; } Trap;

static const FlParameter K = {
    .value = { .name = FL_TEXT("k"), .number = 1 }, .kind = FL_NUMBER, .range = { 0, 100 }, .unit = FL_TEXT("N/m"),
};
static const FlForceLabel LABEL = { FL_TEXT("trap"), FL_ON_POSITION };
static const FlInfo INFO = {
    .size = sizeof INFO, .name = FL_TEXT("c-trap"), .parameters = { &K, 1 }, .forces = { &LABEL, 1 },
};

static FlOutcome create(void **instance, const FlInfo **info) {
    *instance = calloc(1, sizeof(Trap));
    *info = &INFO;
    return *instance ? (FlOutcome){ 0 } : (FlOutcome){ FL_REFUSED, FL_TEXT("there is no memory") };
}

/* The values come in the order in which the parameters were declared. */
static FlOutcome set_params(void *instance, FlValues values) {
    ((Trap *)instance)->k = values.start[0].number;
    return (FlOutcome){ 0 };
}

static FlOutcome forces(void *instance, const FlScene *scene, FlVectors forces) {
    double k = ((Trap *)instance)->k;
    for (size_t i = 0; i < scene->bodies.moving; i++) {
        FlVec3 place = scene->bodies.all.start[i].position;
        forces.start[i].x -= k * place.x;
        forces.start[i].y -= k * place.y;
        forces.start[i].z -= k * place.z;
    }
    return (FlOutcome){ 0 };
}

static FlOutcome potential(void *instance, const FlScene *scene, double *energy) {
    *energy = 0;
    for (size_t i = 0; i < scene->bodies.moving; i++) {
        FlVec3 place = scene->bodies.all.start[i].position;
        *energy += ((Trap *)instance)->k * (place.x * place.x + place.y * place.y + place.z * place.z) / 2;
    }
    return (FlOutcome){ 0 };
}

static const FlForceTable TABLE = { sizeof TABLE, forces, potential };
static const FlPlugin PLUGIN = { .size = sizeof PLUGIN, create, free, set_params, .force = &TABLE };
static const FlPlugin *const PLUGINS[] = { &PLUGIN };
static const FlEntry ENTRY = { FL_VERSION, sizeof ENTRY, { PLUGINS, 1 } };

const FlEntry *forcelab_entry(void) { return &ENTRY; }
