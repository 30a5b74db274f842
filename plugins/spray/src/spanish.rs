//! The game's texts in Spanish. They are model-translated, and have not been reviewed by speakers.

pub const PHRASES: &[(&str, &str)] = &[
    ("Squirt-gun gallery", "Tiro con pistola de agua"),
    (
        "Knock every target off its platform with a jet of water, against the clock.",
        "Derriba todos los blancos de sus plataformas con un chorro de agua, contra reloj.",
    ),
    // The notes.
    (
        "Knock down every target, as fast as you can. **Aim with the mouse.** The cross shows where the gun points; the water falls below it.",
        "Derriba todos los blancos lo más rápido que puedas. **Apunta con el ratón.** La cruz indica adónde apunta la pistola; el agua cae por debajo de ella.",
    ),
    ("### The law", "### La ley"),
    (
        "A jet is a stream of small impacts. Each droplet gives a body the momentum that it loses, at the point where it hits. If a mass Δm arrives in each time Δt at a speed v, and is stopped, then",
        "Un chorro es una sucesión de pequeños impactos. Cada gota cede a un cuerpo el momento lineal que pierde, en el punto donde choca. Si en cada tiempo Δt llega una masa Δm con rapidez v, y se detiene, entonces",
    ),
    ("**F = (Δm/Δt)·v**", "**F = (Δm/Δt)·v**"),
    (
        "*Jet force* adds up the droplets' impulses over the last 0.5 s. *Flow times speed* is the formula, with v the speed of arrival along the surface's normal.",
        "*Fuerza del chorro* suma los impulsos de las gotas durante los últimos 0,5 s. *Caudal por rapidez* es la fórmula, donde v es la rapidez de llegada en la dirección normal a la superficie.",
    ),
    (
        "A slow droplet **clings** and slides, and the two agree. A fast one **splashes**:",
        "Una gota lenta **se adhiere** y resbala, y los dos valores coinciden. Una rápida **salpica**:",
    ),
    (
        "**v′ = b·(ideal bounce) + s·|v|·(tilted normal)**",
        "**v′ = b·(rebote ideal) + s·|v|·(normal inclinada)**",
    ),
    (
        "It is thrown back, so it loses more momentum, and pushes harder.",
        "Sale despedida hacia atrás, así que pierde más momento lineal y empuja con más fuerza.",
    ),
    (
        "A box of width w, pushed at a height h, tips when F·h > m·g·w/2.",
        "Una caja de ancho w, empujada a una altura h, vuelca cuando F·h > m·g·w/2.",
    ),
    ("### Three things to try", "### Tres cosas para probar"),
    (
        "1. Aim at the back wall, press X to hold the aim, and raise *Splash speed* until the water clings. Compare the two readouts. Why do they differ when it splashes?\n\
         2. Swing the gun in circles, and pause. The water is a spiral, but what is the path of each droplet?\n\
         3. Hit a target low, and then high. Click it to see its forces. When does it slide, and when does it tip?",
        "1. Apunta a la pared del fondo, pulsa X para fijar la puntería y aumenta *Rapidez de salpicadura* hasta que el agua se adhiera. Compara los dos indicadores. ¿Por qué difieren cuando salpica?\n\
         2. Mueve la pistola en círculos y haz una pausa. El agua forma una espiral, pero ¿cuál es la trayectoria de cada gota?\n\
         3. Dale a un blanco por abajo, y luego por arriba. Haz clic en él para ver sus fuerzas. ¿Cuándo se desliza y cuándo vuelca?",
    ),
    // Parameters, and the lab file's slider.
    ("autoplay", "juego automático"),
    ("A pilot plays, by pointing as you would.", "Juega un piloto, que apunta como lo harías tú."),
    ("rate", "ritmo"),
    ("How many droplets are born each second.", "Cuántas gotas salen cada segundo."),
    ("speed", "rapidez"),
    ("Of the water, at the muzzle.", "La del agua, en la boca de la pistola."),
    ("droplet_mass", "masa de la gota"),
    ("The flow is this times the rate.", "El caudal es este valor por el ritmo."),
    ("spread", "apertura"),
    (
        "How far a droplet's velocity may stray from the gun's aim.",
        "Cuánto puede desviarse la velocidad de una gota de la dirección en que apunta la pistola.",
    ),
    ("lifetime", "tiempo de vida"),
    ("A droplet goes after this long.", "Una gota desaparece al cabo de este tiempo."),
    ("splash_speed", "rapidez de salpicadura"),
    (
        "A droplet that meets a surface faster than this splashes. A slower one clings.",
        "Una gota que llega a una superficie con más rapidez que esta salpica. Una más lenta se adhiere.",
    ),
    ("bounce", "rebote"),
    ("In a splash, the weight of the ideal bounce.", "En una salpicadura, el coeficiente del rebote ideal."),
    ("scatter", "dispersión"),
    (
        "In a splash, the weight of the randomly tilted normal.",
        "En una salpicadura, el coeficiente de la normal inclinada al azar.",
    ),
    ("tip_angle", "ángulo de vuelco"),
    (
        "A target that has turned this far is down.",
        "Un blanco que ha girado este ángulo cuenta como derribado.",
    ),
    ("targets", "blancos"),
    ("How many targets there are.", "Cuántos blancos hay."),
    ("target_mass", "masa del blanco"),
    ("Of each cardboard box.", "La de cada caja de cartón."),
    ("air", "aire"),
    (
        "c in F = −c·|v|·v, the drag on each droplet.",
        "c en F = −c·|v|·v, el arrastre del aire sobre cada gota.",
    ),
    // Keys.
    ("hold", "fijar"),
    ("Hold the aim, or let it go", "Fijar la puntería, o soltarla"),
    // Readouts, forces and bodies.
    ("droplets", "gotas"),
    ("targets_left", "blancos en pie"),
    ("jet_force", "fuerza del chorro"),
    ("flow_times_speed", "caudal por rapidez"),
    ("won", "victoria"),
    ("water", "agua"),
    ("jet, mean", "chorro, media"),
    ("floor", "suelo"),
    ("ceiling", "techo"),
    ("back wall", "pared del fondo"),
    ("front wall", "pared delantera"),
    ("left wall", "pared izquierda"),
    ("right wall", "pared derecha"),
    ("platform {}", "plataforma {}"),
    ("target {}", "blanco {}"),
    // What is drawn.
    ("{} N", "{} N"),
    ("All down in {} s!", "¡Todos derribados en {} s!"),
    ("Best time", "Mejor tiempo"),
    ("Best time with the pilot", "Mejor tiempo con el piloto"),
    (
        "Press G for a new gallery, or R to try this one again.",
        "Pulsa G para una galería de tiro nueva, o R para repetir esta.",
    ),
    ("{} s. {} to knock down. {}", "{} s. {} por derribar. {}"),
    ("The pilot is playing.", "Está jugando el piloto."),
    ("The aim is held. X lets it go.", "La puntería está fijada. X la suelta."),
    ("Aim with the mouse, and aim high: water falls.", "Apunta con el ratón, y apunta alto: el agua cae."),
];
