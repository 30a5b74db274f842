/* The Forcelab plugin ABI, for C11.
 *
 * A plugin library exports one function, forcelab_entry. The rules:
 *
 * - Text is UTF-8, as pointer and length, with no final zero.
 * - A struct that starts with its size may gain fields at its end; no other changes its size. In
 *   one that you make, set the size and leave zero what you do not use. In one that you are given,
 *   touch nothing beyond the size.
 * - A list of kinds may gain members. Skip an input of an unknown kind, and take an unknown shape
 *   for a point.
 * - Whoever allocates frees. An argument is borrowed for the call. What a plugin returns stays its
 *   own, and must be valid until the next call on that instance.
 * - All calls on one instance come from the thread that made it. A library is never unloaded.
 * - Numbers are in SI units. Axes are right-handed, with +Y up.
 *
 * The Rust SDK's documentation says what each field means, and its src/abi/tables.rs says when each
 * function is called.
 */
#ifndef FORCELAB_H
#define FORCELAB_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define FL_VERSION 1

#ifdef _WIN32
#define FL_EXPORT __declspec(dllexport)
#else
#define FL_EXPORT __attribute__((visibility("default")))
#endif

/* Borrowed items. The pointer may be null when there are none. */
#define FL_SLICE(type) struct { type *start; size_t len; }

typedef FL_SLICE(const char) FlText;
typedef FL_SLICE(const uint8_t) FlBytes;
typedef FL_SLICE(double) FlNumbers;

/* Initialises an FlText from a string literal. */
#define FL_TEXT(literal) { "" literal, sizeof(literal) - 1 }

/* How a call ended. A zeroed one says that it is done. */
enum { FL_DONE = 0, FL_REFUSED = 1, FL_PANICKED = 2 };
typedef struct { uint32_t status; FlText message; } FlOutcome;

/* Bodies */

typedef struct { double x, y, z; } FlVec3;
typedef struct { double x, y, z, w; } FlRotation;
typedef FL_SLICE(FlVec3) FlVectors;

/* A zeroed handle is no body's. */
typedef struct { uint32_t slot, generation; } FlBodyId;

/* The measures are a sphere's radius in x, the edge lengths of a box or a wedge, a plane's unit normal,
 * a hole's radius in x, or a cylinder's radius in x and length in y. Only FlWorld's `hull` can make a
 * hull, and only fl_hull can read one. */
enum {
    FL_POINT = 0, FL_SPHERE = 1, FL_BOX = 2, FL_PLANE = 3, FL_GROUND = 4, FL_CYLINDER = 5, FL_WEDGE = 6, FL_HULL = 7
};
typedef struct { uint32_t kind; FlVec3 measures; } FlShape;

/* The first fields of a hull: the points that it was made from, its centre of mass among them, and its
 * corners as measured from that centre. It lasts as long as the process. */
typedef struct { FL_SLICE(const FlVec3) points; FlVec3 center; FL_SLICE(const FlVec3) vertices; } FlHull;

static inline const FlHull *fl_hull(const FlShape *shape) {
    return (const FlHull *)(uintptr_t)((uint64_t)shape->measures.y << 32 | (uint64_t)shape->measures.x);
}

typedef struct { double value; bool stated; } FlCoefficient;
typedef struct { FlCoefficient restitution, friction, static_friction; } FlMaterial;

enum { FL_PLAIN = 0, FL_OCTANTS = 1, FL_TILES = 2, FL_BRICKS = 3, FL_BOARDS = 4, FL_WINDOWS = 5, FL_CUSTOM = 6 };
typedef struct { uint8_t color[4]; uint32_t pattern; } FlLook;

/* A new body needs a rotation of (0, 0, 0, 1), a mass, an inertia_factor and an opaque colour.
 * `reserved` is the host's: zero it in a new body, and keep it in any other. Its second number has these
 * bits, which say that the body is planar and that the lab file gives it a `motion`. */
enum { FL_IS_PLANAR = 1, FL_IS_SCRIPTED = 2 };
typedef struct {
    FlVec3 position;
    FlRotation rotation;
    FlVec3 velocity, spin;
    double mass, charge, inertia_factor;
    FlMaterial material;
    FlLook look;
    FlBodyId id;
    bool fixed;
    FlShape shape;
    uint64_t reserved[4];
} FlBody;
typedef FL_SLICE(FlBody) FlBodyList;
typedef FL_SLICE(const FlBody) FlBodyView;
typedef FL_SLICE(const FlBodyId) FlBodyIds;

/* The moving bodies, then the fixed ones, and for each slot its body's index among them. */
typedef struct { FlBodyView all; size_t moving; FL_SLICE(const uint32_t) slots; } FlBodies;

typedef struct { size_t size; double time; FlBodies bodies; } FlScene;

/* What a plugin says about itself */

enum { FL_ON_POSITION = 1, FL_ON_VELOCITY = 2, FL_ON_TIME = 4, FL_ON_ROTATION = 8 };
typedef struct { FlText name; uint32_t depends; } FlForceLabel;

enum {
    FL_SPHERES = 1, FL_PLANES = 2, FL_FIXED_BOXES = 4, FL_MOVING_BOXES = 8, FL_FRICTION = 16,
    FL_STATIC_FRICTION = 32, FL_RODS = 64, FL_ROPES = 128, FL_PULLEYS = 256, FL_GROUNDS = 512,
    FL_CYLINDERS = 1 << 10, FL_WEDGES = 1 << 11, FL_HULLS = 1 << 12, FL_DRIVEN = 1 << 13, FL_PLANAR = 1 << 14,
    FL_TORQUES = 1 << 15, FL_ANCHORS = 1 << 16, FL_HINGES = 1 << 17, FL_RAILS = 1 << 18, FL_BALL_JOINTS = 1 << 19,
    FL_WELDS = 1 << 20, FL_SPOOLS = 1 << 21, FL_TRACKS = 1 << 22
};

typedef struct { FlText name; bool is_text; double number; FlText text; } FlValue;
typedef FL_SLICE(const FlValue) FlValues;

enum { FL_NUMBER = 0, FL_INTEGER = 1, FL_SWITCH = 2, FL_CHOICE = 3, FL_ANY_TEXT = 4, FL_FILE = 5 };
typedef struct {
    FlValue value;
    uint32_t kind;
    bool restarts;
    double range[2];
    FL_SLICE(const FlText) choices;
    FlText unit, help;
} FlParameter;

typedef struct { FlText name, keys, help; } FlKey;
typedef struct { FlText name, unit; } FlReadout;
/* One of the plugin's texts in another language, such as "es". In both, {} stands for a part that varies. */
typedef struct { FlText language, text, translation; } FlTranslation;

typedef struct {
    size_t size;
    FlText name, title, summary, notes;
    FL_SLICE(const FlParameter) parameters;
    FL_SLICE(const FlKey) keys;
    FL_SLICE(const FlReadout) readouts;
    FL_SLICE(const FlForceLabel) forces;
    uint64_t supports;
    bool without_solver;
    FL_SLICE(const FlTranslation) translations;
} FlInfo;

/* A force. `forces` adds to one vector per moving body for the first label, then for the second. If
 * any label has FL_ON_ROTATION, the torques of all the labels follow in the same order. */

typedef struct {
    size_t size;
    FlOutcome (*forces)(void *instance, const FlScene *scene, FlVectors forces);
    FlOutcome (*potential)(void *instance, const FlScene *scene, double *energy);
} FlForceTable;

/* An integrator. It changes the state in place. */

typedef struct { double t; FlNumbers x, v; } FlState;

typedef struct {
    size_t size;
    void *host;
    void (*acceleration)(void *host, double t, FlNumbers x, FlNumbers v, FlNumbers a);
    void (*kick)(void *host, FlState *state, double h);
    void (*drift)(void *host, FlState *state, double h);
} FlSystem;

typedef struct {
    size_t size;
    FlOutcome (*step)(void *instance, const FlSystem *system, FlState *state, double dt);
} FlIntegratorTable;

/* A backend */

enum {
    FL_ROD = 0, FL_ROPE = 1, FL_PULLEY = 2, FL_HINGE = 3, FL_RAIL = 4, FL_BALL = 5, FL_WELD = 6, FL_SPOOL = 7,
    FL_TRACK = 8
};
typedef struct { uint32_t kind; size_t between[2]; double length; FlVec3 over[2], impulses[2], pulls[2]; } FlJoint;

typedef struct {
    FlVec3 anchors[2];
    FlRotation frames[2];
    double limits[2], friction, radius;
    bool has_motor, is_one_sided, is_broken;
    double coordinate;
    FlVec3 angular_impulses[2], torques[2], friction_impulse, friction_force;
    uint64_t reserved[8];
} FlMounting;

typedef struct {
    size_t between[2];
    FlVec3 point, normal;
    double depth;
    FlVec3 normal_impulse, friction_impulse;
    uint64_t impacts;
} FlContact;
typedef FL_SLICE(const FlContact) FlContacts;

typedef struct {
    size_t size;
    void *host;
    double time, dt;
    FlBodyList bodies;
    size_t moving;
    FL_SLICE(FlJoint) joints;
    uint32_t depends;
    uint64_t layout_revision, force_revision;
    void (*forces)(void *host, double time, FlBodyList bodies, FlVectors totals);
    void (*report)(void *host, FlContacts contacts);
    void (*warn)(void *host, FlText message);
    FL_SLICE(FlMounting) mountings;
    /* Neither this nor `forces` moves the driven bodies, so call `drive` first. */
    void (*loads)(void *host, double time, FlBodyList bodies, FlVectors forces, FlVectors torques);
    void (*drive)(void *host, double time, FlBodyList bodies);
    void (*motor)(void *host, size_t joint, double time, double rates[2]);
    void (*curve)(void *host, size_t joint, double s, FlVec3 point[3]);
} FlStep;

typedef struct {
    size_t size;
    FlOutcome (*step)(void *instance, const FlStep *step);
} FlBackendTable;

/* A lab. It must have a force table too. */

typedef struct { double linear, quadratic; } FlDrag;
typedef struct { double time, dt; uint64_t seed; FlVec3 gravity; FlDrag drag; } FlConditions;

typedef struct { FlVec3 from, to; double times[2]; } FlFlight;
typedef struct { size_t flight; FlBodyId body; double time; FlVec3 point, normal, velocity; } FlHit;
typedef FL_SLICE(const FlFlight) FlFlights;
typedef FL_SLICE(const FlHit) FlHits;

/* A joint to add. A track has its one body twice, and a hinge, a ball and a spool their one point twice. A
 * length of zero means the present one. The handle zero is no joint's. */
typedef struct {
    size_t size;
    uint32_t kind;
    bool has_at, has_limits, has_motor, is_one_sided;
    FlBodyId between[2];
    FlVec3 at[2], axis, over[2];
    double length, limits[2], friction, motor;
    FlVectors through;
} FlJointPlan;
typedef uint64_t FlJointId;

enum { FL_SCENES = 0, FL_TEXTS = 1 };

/* `add`, `remove` and `load_scene` move the bodies, so ask for them again afterwards. What any
 * other function points at is valid until the next call of `load_scene`, `locate` or `sweep`. */
typedef struct {
    size_t size;
    void *host;
    FlConditions conditions;
    FlBodies (*bodies)(void *host);
    FlBodyList (*bodies_mut)(void *host, bool fixed_too);
    FlBodyId (*add)(void *host, FlText name, const FlBody *body);
    bool (*remove)(void *host, FlBodyId body);
    bool (*set_readout)(void *host, FlText name, double value);
    bool (*load_scene)(void *host, FlText name, FlBodyIds *added);
    bool (*text)(void *host, FlText name, FlText *text);
    bool (*peek_scene)(void *host, FlText name, FlBodyView *bodies);
    bool (*name_in)(void *host, uint32_t section, size_t index, FlText *name);
    FlText (*locate)(void *host, uint32_t section, FlText name, const size_t part[2], const FlText message[2]);
    FlHits (*sweep)(void *host, FlFlights flights);
    FlJointId (*add_joint)(void *host, FlText name, const FlJointPlan *plan, FlText *refusal);
    bool (*remove_joint)(void *host, FlJointId joint);
    FlJointId (*find_joint)(void *host, FlText name);
    bool (*hull)(FlVectors points, FlShape *shape, FlVec3 *center);
} FlWorld;

/* The vectors are a ray's origin and direction, or the camera's eye and focus. */
enum { FL_KEY_DOWN = 0, FL_KEY_UP = 1, FL_POINTER = 2, FL_CLICK = 3, FL_CAMERA = 4, FL_RELEASE = 5, FL_SELECT = 6 };
typedef struct { size_t size; uint32_t kind; FlText name; FlVec3 vectors[2]; FlBodyId body; } FlInput;

/* `text` is where the mark's words start and end, in the text that `draw` gives. The words of
 * an FL_FORCE are its label, and then perhaps a newline and a note. src/canvas.rs has the rest. */
enum {
    FL_LINE = 0, FL_RING = 1, FL_DISC = 2, FL_BLOCK = 3, FL_LABEL = 4, FL_HOTSPOT = 5, FL_STATUS = 6,
    FL_BANNER = 7, FL_DOT = 8, FL_DART = 9, FL_TILE = 10, FL_FORCE = 11, FL_NORMAL = 12, FL_RECORD = 13
};
typedef struct { uint32_t kind; uint8_t color[4]; FlVec3 at, vector; FlRotation rotation; double size; uint32_t text[2]; } FlMark;
typedef FL_SLICE(const FlMark) FlMarks;

/* A lab that saves nothing refuses in `save`. */
typedef struct {
    size_t size;
    FlOutcome (*start)(void *instance, const FlWorld *world);
    FlOutcome (*input)(void *instance, const FlWorld *world, const FlInput *input);
    FlOutcome (*update)(void *instance, const FlWorld *world);
    FlOutcome (*draw)(void *instance, const FlScene *scene, FlMarks *marks, FlText *text);
    FlOutcome (*save)(void *instance, FlBytes *saved);
    FlOutcome (*restore)(void *instance, FlBytes saved);
} FlLabTable;

/* The library. A plugin's kind is that of the table that it has; the others are null. No function
 * may be null. The info must live as long as the instance. */

typedef struct {
    size_t size;
    FlOutcome (*create)(void **instance, const FlInfo **info);
    void (*destroy)(void *instance);
    FlOutcome (*set_params)(void *instance, FlValues values);
    const FlLabTable *lab;
    const FlForceTable *force;
    const FlIntegratorTable *integrator;
    const FlBackendTable *backend;
} FlPlugin;

typedef struct { uint32_t version; size_t size; FL_SLICE(const FlPlugin *const) plugins; } FlEntry;

FL_EXPORT const FlEntry *forcelab_entry(void);

#ifdef __cplusplus
}
#endif

#endif
