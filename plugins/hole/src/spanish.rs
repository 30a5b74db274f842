//! The game's texts in Spanish. They are model-translated, and have not been reviewed by speakers.

pub const PHRASES: &[(&str, &str)] = &[
    ("Growing hole", "El agujero que crece"),
    (
        "Move a hole in the ground. Whatever falls in makes it larger, until it swallows a town.",
        "Mueve un agujero por el suelo. Todo lo que cae dentro lo agranda, hasta que se traga una ciudad.",
    ),
    // The notes.
    (
        "Swallow everything. **Drag the hole**, or move it with W A S D or the arrow keys. It grows with each meal, so take the small things first. X spits out whatever gets stuck.",
        "Trágatelo todo. **Arrastra el agujero**, o muévelo con W A S D o con las flechas. Crece con cada bocado, así que empieza por las cosas pequeñas. X escupe lo que se atasque.",
    ),
    ("### The laws", "### Las leyes"),
    (
        "Nothing pulls a body in. It falls because the **normal force** that held it up has gone.",
        "Nada atrae a un cuerpo hacia dentro. Cae porque ha desaparecido la **fuerza normal** que lo sostenía.",
    ),
    (
        "On the rim, the normal force points from the rim to a ball's centre. A ball of radius r that is too large for a hole of radius R sits with its centre at a height",
        "En el borde, la fuerza normal apunta desde el borde hacia el centro de la bola. Una bola de radio r, demasiado grande para un agujero de radio R, queda apoyada con su centro a una altura",
    ),
    ("**h = √(r² − R²)**", "**h = √(r² − R²)**"),
    (
        "The ground itself never moves, so it drags nothing along. But a moving rim is a moving surface, and bats whatever it meets.",
        "El suelo en sí nunca se mueve, así que no se lleva nada consigo. Pero un borde que se mueve es una superficie en movimiento, y golpea todo lo que encuentra.",
    ),
    (
        "A body counts once all of it is 0.8 m below the ground. Then the hole's area grows:",
        "Un cuerpo cuenta cuando todo él está 0,8 m por debajo del suelo. Entonces el área del agujero crece:",
    ),
    ("**R² → R² + k·r²**", "**R² → R² + k·r²**"),
    (
        "where k is the *growth*, and r the radius of a ball of the body's volume. Drag, F = −m·γ·v, lets a ball come to rest.",
        "donde k es el *crecimiento*, y r el radio de una bola con el mismo volumen que el cuerpo. La fuerza de arrastre, F = −m·γ·v, permite que una bola se detenga.",
    ),
    ("### Three things to try", "### Tres cosas para probar"),
    (
        "1. Catch a ball that is too large, let it settle, and tick Contacts. The rim's pushes are slanted. Click the ball: why do they and friction still add up to its weight?\n\
         2. Rush under a ball at full speed, and then creep under it. How long must it be over the hole to drop by its own radius? Use r = g·t²/2.\n\
         3. Choose the solver *Simple*. What happens to rolling, and what when a small ball hits a large one?",
        "1. Atrapa una bola demasiado grande, deja que se asiente y marca Contactos. Las fuerzas del borde están inclinadas. Haz clic en la bola: ¿por qué esas fuerzas y el rozamiento siguen sumando tanto como su peso?\n\
         2. Pasa bajo una bola a toda prisa, y luego muy despacio. ¿Cuánto tiempo debe estar sobre el agujero para caer una distancia igual a su radio? Usa r = g·t²/2.\n\
         3. Elige el solucionador *Simple*. ¿Qué pasa con la rodadura, y qué ocurre cuando una bola pequeña choca con una grande?",
    ),
    // Parameters.
    ("autoplay", "juego automático"),
    ("A pilot plays, by dragging as you would.", "Juega un piloto, que arrastra como lo harías tú."),
    ("speed", "rapidez"),
    ("The hole's top speed.", "La rapidez máxima del agujero."),
    ("growth", "crecimiento"),
    (
        "The share of a body's cross-section that is added to the hole's area.",
        "La fracción de la sección transversal de un cuerpo que se suma al área del agujero.",
    ),
    ("drag", "arrastre"),
    (
        "γ in F = −m·γ·v, which lets a ball come to rest.",
        "γ en F = −m·γ·v, que permite que una bola se detenga.",
    ),
    ("first_stage", "primera etapa"),
    ("The stage to begin with.", "La etapa por la que se empieza."),
    ("start_radius", "radio inicial"),
    ("The hole's radius as each stage begins.", "El radio del agujero al empezar cada etapa."),
    ("bounce", "rebote"),
    ("The restitution of the ground and the walls.", "La restitución del suelo y de las paredes."),
    ("friction", "rozamiento"),
    ("The friction of the ground.", "El rozamiento del suelo."),
    // Keys.
    ("forward", "adelante"),
    ("Move the hole forward", "Mover el agujero hacia delante"),
    ("left", "izquierda"),
    ("Move the hole left", "Mover el agujero a la izquierda"),
    ("back", "atrás"),
    ("Move the hole back", "Mover el agujero hacia atrás"),
    ("right", "derecha"),
    ("Move the hole right", "Mover el agujero a la derecha"),
    ("spit", "escupir"),
    ("Spit out whatever is stuck in the hole", "Escupir lo que esté atascado en el agujero"),
    // Readouts and bodies.
    ("stage", "etapa"),
    ("radius", "radio"),
    ("swallowed", "tragados"),
    ("won", "victoria"),
    ("ground", "suelo"),
    ("wall {}", "pared {}"),
    ("ball {}", "bola {}"),
    ("crate {}", "caja {}"),
    ("bench {}", "banco {}"),
    ("car {}", "auto {}"),
    ("kiosk {}", "quiosco {}"),
    ("house {}", "casa {}"),
    ("tower {}", "torre {}"),
    ("skyscraper", "rascacielos"),
    // Stages.
    ("Practice", "Práctica"),
    ("Smallest first", "De menor a mayor"),
    ("The town", "La ciudad"),
    // What is drawn.
    ("All swallowed in {} s!", "¡Todo tragado en {} s!"),
    ("Stage {} cleared!", "¡Etapa {} superada!"),
    ("{} ({} of {}): {} left. {}", "{} ({} de {}): {} por tragar. {}"),
    ("Press G to play again.", "Pulsa G para jugar otra vez."),
    ("The hole starts small again.", "El agujero vuelve a empezar pequeño."),
    ("Too large! X spits it out.", "¡Demasiado grande! X lo escupe."),
    ("Nothing that is left fits the hole.", "Nada de lo que queda cabe en el agujero."),
    ("The pilot is playing.", "Está jugando el piloto."),
    ("Stuck? X spits it out.", "¿Se ha atascado? X lo escupe."),
    (
        "Drag the hole, or use W A S D. Small things first.",
        "Arrastra el agujero, o usa W A S D. Primero, las cosas pequeñas.",
    ),
];
