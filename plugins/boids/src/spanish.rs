//! The game's texts in Spanish. They are model-translated, and have not been reviewed by speakers.

pub const PHRASES: &[(&str, &str)] = &[
    ("Flocking letters", "Bandada de letras"),
    (
        "Simple forces between neighbours make a flock. Drive the robot, and it follows.",
        "Unas fuerzas sencillas entre vecinas forman una bandada. Conduce el robot, y la bandada lo seguirá.",
    ),
    // The notes.
    (
        "**Drive the robot** with W A S D, and the flock follows. Click a letter to see its neighbours. The arrow keys walk and turn the camera, and PageUp and PageDown raise and lower it.",
        "**Conduce el robot** con W A S D, y la bandada lo seguirá. Haz clic en una letra para ver a sus vecinas. Las flechas del teclado desplazan y giran la cámara, y Re Pág y Av Pág la suben y la bajan.",
    ),
    ("### The rules", "### Las reglas"),
    (
        "No letter leads. Each feels a few forces, F = m·a, from what it can see. ⟨…⟩ is a mean over itself and its neighbours, in which the nearer ones count more.",
        "Ninguna letra manda. Cada una experimenta unas pocas fuerzas, F = m·a, debidas a lo que puede ver. ⟨…⟩ es una media entre ella y sus vecinas, en la que las más cercanas cuentan más.",
    ),
    (
        "- **Cohesion:** a = c·(⟨x⟩ − x)\n\
         - **Alignment:** a = k·(⟨v⟩ − v)\n\
         - **Separation:** a = s·(1 − d/space)², away from each neighbour that is too near\n\
         - **Robot:** a = p·(robot − x), a weak spring\n\
         - **Bounds:** a spring back into the space over the paper\n\
         - **Speed limit** and **thrust:** a brake above the top speed, and a push below the cruising speed",
        "- **Cohesión:** a = c·(⟨x⟩ − x)\n\
         - **Alineación:** a = k·(⟨v⟩ − v)\n\
         - **Separación:** a = s·(1 − d/espacio)², alejándose de cada vecina que está demasiado cerca\n\
         - **Robot:** a = p·(robot − x), un muelle débil\n\
         - **Límites:** un muelle que la devuelve a la zona que hay sobre el papel\n\
         - **Límite de rapidez** y **propulsión:** un freno por encima de la rapidez máxima, y un empujón por debajo de la rapidez de crucero",
    ),
    (
        "Lift cancels each letter's weight. Letters push against the air, so the flock's momentum and energy are not conserved.",
        "La sustentación anula el peso de cada letra. Las letras empujan el aire, así que el momento lineal y la energía de la bandada no se conservan.",
    ),
    (
        "**Polarization** is the length of the mean of their headings: 1 if all fly the same way, and near 0 in a swarm.",
        "La **polarización** es el módulo de la media de sus direcciones de vuelo: 1 si todas vuelan hacia el mismo lado, y casi 0 en un enjambre.",
    ),
    ("### Three things to try", "### Tres cosas para probar"),
    (
        "1. Set *Alignment* to 0, and watch the polarization. What is the least that makes a flock again?\n\
         2. Set *Separation* to 0, and then *Cohesion*. Which two forces set the spacing?\n\
         3. Type your name into *Text*. With the robot still, time one lap of the flock. Does it match a spring's period, 2π/√p?",
        "1. Pon *Alineación* en 0 y observa la polarización. ¿Cuál es el menor valor con el que vuelve a formarse una bandada?\n\
         2. Pon *Separación* en 0, y después *Cohesión*. ¿Qué dos fuerzas fijan la distancia entre las letras?\n\
         3. Escribe tu nombre en *Texto*. Con el robot quieto, cronometra una vuelta de la bandada. ¿Coincide con el periodo de un muelle, 2π/√p?",
    ),
    // Parameters.
    ("cohesion", "cohesión"),
    (
        "The pull towards the middle of a boid's neighbours.",
        "La atracción de una letra hacia el centro de sus vecinas.",
    ),
    ("separation", "separación"),
    ("The push from a neighbour that is very near.", "La repulsión de una vecina que está muy cerca."),
    ("alignment", "alineación"),
    (
        "How quickly a boid matches its neighbours' velocity.",
        "Lo deprisa que una letra iguala la velocidad de sus vecinas.",
    ),
    ("robot", "robot"),
    (
        "The pull towards the robot, for each metre away.",
        "La atracción hacia el robot, por cada metro de distancia.",
    ),
    ("bounds", "límites"),
    (
        "The push back, for each metre out of bounds.",
        "El empujón de vuelta, por cada metro fuera de los límites.",
    ),
    ("speed limit", "límite de rapidez"),
    (
        "How hard a boid brakes above its top speed.",
        "Con qué fuerza frena una letra por encima de su rapidez máxima.",
    ),
    ("thrust", "propulsión"),
    (
        "How hard a boid flaps below its cruising speed.",
        "Con qué fuerza aletea una letra por debajo de su rapidez de crucero.",
    ),
    ("sight", "vista"),
    (
        "How far a boid sees. In a flock of over 500 it is less.",
        "Hasta dónde ve una letra. En una bandada de más de 500, ve menos.",
    ),
    ("space", "espacio"),
    (
        "The distance within which boids push each other apart.",
        "La distancia por debajo de la cual las letras se repelen.",
    ),
    ("cruise", "crucero"),
    ("The speed up to which a boid flaps.", "La rapidez hasta la que aletea una letra."),
    ("top_speed", "rapidez máxima"),
    ("The speed above which it brakes.", "La rapidez por encima de la cual frena."),
    ("count", "cantidad"),
    (
        "How many boids there are, unless `text` or `letters` is given.",
        "Cuántas letras hay, salvo que se indique `texto` o `letras`.",
    ),
    ("text", "texto"),
    ("Its letters become the flock.", "Sus letras se convierten en la bandada."),
    ("letters", "letras"),
    (
        "A file with a letter and x y z on each line. It overrules `text`.",
        "Un archivo con una letra y x y z en cada línea. Tiene prioridad sobre `texto`.",
    ),
    // Keys.
    ("forward", "adelante"),
    ("Drive the robot forward", "Conducir el robot hacia delante"),
    ("left", "izquierda"),
    ("Drive the robot left", "Conducir el robot a la izquierda"),
    ("back", "atrás"),
    ("Drive the robot back", "Conducir el robot hacia atrás"),
    ("right", "derecha"),
    ("Drive the robot right", "Conducir el robot a la derecha"),
    // Readouts, forces and bodies.
    ("boids", "letras en vuelo"),
    ("polarization", "polarización"),
    ("robot_distance", "distancia al robot"),
    ("motor", "motor"),
    ("lift", "sustentación"),
    ("paper", "papel"),
    // What is drawn.
    (
        "Drive the robot with W A S D. Click a letter to see its forces, or press F for all.",
        "Conduce el robot con W A S D. Haz clic en una letra para ver sus fuerzas, o pulsa F para ver las de todas.",
    ),
    (
        "{} sees {} (blue globe), and pushes away from {} (red globe). Esc lets go of it.",
        "{} ve a {} (esfera azul) y se aparta de {} (esfera roja). Esc la suelta.",
    ),
];
