//! The game's texts in Spanish. They are model-translated, and have not been reviewed by speakers.

pub const PHRASES: &[(&str, &str)] = &[
    ("Magnet maze", "Laberinto magnético"),
    (
        "Steer charged balls through a maze by switching the rings above it.",
        "Guía bolas cargadas por un laberinto encendiendo y apagando los anillos que hay encima.",
    ),
    // The notes.
    (
        "Bring every ball to the green goal. **Click a ring** to switch it: north (+), south (−), off. Like repels like, and opposites attract.",
        "Lleva todas las bolas a la meta verde. **Haz clic en un anillo** para cambiarlo: norte (+), sur (−), apagado. Los iguales se repelen y los opuestos se atraen.",
    ),
    ("### The law", "### La ley"),
    (
        "These \"magnets\" are really electric charges. A ring of charge Q pushes a ball of charge q, a distance d away, with",
        "Estos «imanes» son en realidad cargas eléctricas. Un anillo de carga Q empuja una bola de carga q, situada a una distancia d, con",
    ),
    ("**F = k·Q·q / d²**, where k = 8.988·10⁹ N·m²/C².", "**F = k·Q·q / d²**, donde k = 8,988·10⁹ N·m²/C²."),
    (
        "The balls push each other by the same law. A real magnet cannot do this, because it always has both poles: cut one in half and you get two whole magnets. Magnetism comes from circling currents, and its field lines are closed loops. No lone pole, a *monopole*, has ever been found.",
        "Las bolas se empujan entre sí según la misma ley. Un imán real no puede hacer esto, porque siempre tiene los dos polos: si lo cortas por la mitad, obtienes dos imanes completos. El magnetismo se debe a corrientes que circulan, y sus líneas de campo son cerradas. Nunca se ha encontrado un polo aislado, un *monopolo*.",
    ),
    (
        "A silver ball is neutral, and is drawn to both poles with",
        "Una bola plateada es neutra, y los dos polos la atraen con",
    ),
    ("**F = k·|Q|·q₀ / d²**", "**F = k·|Q|·q₀ / d²**"),
    (
        "It pushes nothing back, and **that breaks Newton's third law**. A real neutral ball is drawn in because its own charges shift, and it pulls back just as hard. The lab *Third law* shows the difference in the momentum plot.",
        "Ella no devuelve ninguna fuerza, y **eso incumple la tercera ley de Newton**. Una bola neutra real es atraída porque sus propias cargas se desplazan, y atrae a su vez con la misma fuerza. El laboratorio *Third law* (tercera ley) muestra la diferencia en la gráfica del momento lineal.",
    ),
    (
        "Drag, F = −b·v, lets a ball come to rest. A glass lid keeps the balls in. The goal takes a ball's charge, and holds it with a spring.",
        "La fuerza de arrastre, F = −b·v, permite que una bola se detenga. Una tapa de vidrio impide que las bolas se salgan. La meta le quita la carga a la bola y la sujeta con un muelle.",
    ),
    ("### Three things to try", "### Tres cosas para probar"),
    (
        "1. Hold a ball under a ring and click the ball. Why is the normal force less than its weight? How large a ring charge lifts it?\n\
         2. Switch on two neighbouring rings, alike and then opposite, and show the field lines with L. Where could a ball rest?\n\
         3. While a ball rolls towards a ring, look at its friction arrow. Which way does it point, and what does it do to the spin?",
        "1. Mantén una bola bajo un anillo y haz clic en la bola. ¿Por qué la fuerza normal es menor que su peso? ¿Qué carga del anillo hace falta para levantarla?\n\
         2. Enciende dos anillos vecinos, primero iguales y luego opuestos, y muestra las líneas de campo con L. ¿Dónde podría quedar en reposo una bola?\n\
         3. Mientras una bola rueda hacia un anillo, mira su flecha de rozamiento. ¿Hacia dónde apunta, y qué efecto tiene sobre el giro?",
    ),
    // Parameters.
    ("autoplay", "juego automático"),
    (
        "A pilot plays, with the same pointer and keys as you.",
        "Juega un piloto, con el mismo puntero y las mismas teclas que tú.",
    ),
    ("field_lines", "líneas de campo"),
    (
        "Show the field of the rings and balls. L does the same.",
        "Muestra el campo de los anillos y de las bolas. L hace lo mismo.",
    ),
    ("ring_charge", "carga del anillo"),
    ("Q, the charge of a ring that is on.", "Q, la carga de un anillo encendido."),
    ("ball_charge", "carga de la bola"),
    ("q, the charge of a north or south ball.", "q, la carga de una bola norte o sur."),
    ("neutral_charge", "carga de la neutra"),
    (
        "q₀, how strongly a neutral ball is drawn to any charge.",
        "q₀, con qué intensidad atrae cualquier carga a una bola neutra.",
    ),
    ("drag", "arrastre"),
    ("b in F = −b·v, which lets a ball come to rest.", "b en F = −b·v, que permite que una bola se detenga."),
    ("layout", "escenario"),
    ("maze", "laberinto"),
    ("ice rink", "pista de hielo"),
    (
        "The rink has no maze, rings, goal or friction: the balls feel only each other.",
        "La pista no tiene laberinto, anillos, meta ni rozamiento: las bolas solo interactúan entre sí.",
    ),
    ("maze_size", "tamaño del laberinto"),
    (
        "The number of cells along each side. A cell is 1 m wide.",
        "El número de casillas de cada lado. Una casilla mide 1 m de ancho.",
    ),
    ("north_balls", "bolas norte"),
    ("How many north (+) balls there are.", "Cuántas bolas norte (+) hay."),
    ("south_balls", "bolas sur"),
    ("How many south (−) balls there are.", "Cuántas bolas sur (−) hay."),
    ("neutral_balls", "bolas neutras"),
    ("How many neutral balls there are.", "Cuántas bolas neutras hay."),
    ("wall_height", "altura de las paredes"),
    (
        "The rings hover higher over higher walls.",
        "Cuanto más altas son las paredes, más arriba flotan los anillos.",
    ),
    ("wall_thickness", "grosor de las paredes"),
    ("Thick walls leave narrow passages.", "Las paredes gruesas dejan pasillos estrechos."),
    ("bounce", "rebote"),
    ("The coefficient of restitution.", "El coeficiente de restitución."),
    // Keys.
    ("north", "norte"),
    ("Set the marked ring to north", "Poner el anillo marcado en norte"),
    ("south", "sur"),
    ("Set the marked ring to south", "Poner el anillo marcado en sur"),
    ("off", "apagar"),
    ("Switch the marked ring off", "Apagar el anillo marcado"),
    ("Show or hide field lines", "Mostrar u ocultar las líneas de campo"),
    ("textures", "texturas"),
    ("Switch textures", "Cambiar las texturas"),
    // Readouts, forces and bodies.
    ("balls", "bolas"),
    ("captured", "capturadas"),
    ("won", "victoria"),
    ("coulomb", "fuerza de Coulomb"),
    ("attraction", "atracción"),
    ("goal", "meta"),
    ("floor", "suelo"),
    ("glass lid", "tapa de vidrio"),
    ("wall {}", "pared {}"),
    ("north {}", "norte {}"),
    ("south {}", "sur {}"),
    ("neutral {}", "neutra {}"),
    // What is drawn.
    ("GOAL", "META"),
    ("All home in {} s!", "¡Todas en la meta en {} s!"),
    (
        "The balls feel only each other. Watch their total momentum.",
        "Las bolas solo interactúan entre sí. Observa su momento lineal total.",
    ),
    ("{} of {} in the goal", "{} de {} en la meta"),
    ("{}. Press G for a new maze.", "{}. Pulsa G para un laberinto nuevo."),
    ("{}. The pilot is playing.", "{}. Está jugando el piloto."),
    (
        "{}. Click a ring to switch it: north (+), south (−), off.",
        "{}. Haz clic en un anillo para cambiarlo: norte (+), sur (−), apagado.",
    ),
];
