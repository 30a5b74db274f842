//! The game's texts in Spanish. They are model-translated, and have not been reviewed by speakers.

pub const PHRASES: &[(&str, &str)] = &[
    ("Magnet grid", "Cuadrícula de imanes"),
    (
        "A puzzle of magnets and rocks, with a game's own force rules to step through.",
        "Un rompecabezas de imanes y rocas, con reglas propias para las fuerzas que puedes seguir paso a paso.",
    ),
    // The notes.
    (
        "You are the magnet on the gold base. Bring the piece in the **green ring** to the goal. **W A S D** or the arrows move, X waits, Z undoes, and L starts the level again.",
        "Eres el imán de la base dorada. Lleva a la meta la pieza del **anillo verde**. Te mueves con **W A S D** o con las flechas; X espera, Z deshace y L vuelve a empezar el nivel.",
    ),
    (
        "Opposite colours attract and join. Like colours repel. Rocks can only be pushed.",
        "Los colores opuestos se atraen y se unen. Los colores iguales se repelen. Las rocas solo se pueden empujar.",
    ),
    ("### Not Newton's laws", "### No son las leyes de Newton"),
    (
        "A puzzle must be predictable, so this game has force rules of its own, and uses no solver. There is no mass and no inertia. **Press M**, make a move, and step through its nine phases with N. An arrow's colour is its kind, and its tip gives its source and size.",
        "Un rompecabezas debe ser predecible, así que este juego tiene sus propias reglas para las fuerzas, y no usa ningún solucionador. No hay masa ni inercia. **Pulsa M**, haz un movimiento y recorre sus nueve fases con N. El color de una flecha indica su tipo, y en su punta se leen su origen y su módulo.",
    ),
    (
        "**Field** = 2.5 × strength / steps², up to 3 steps away",
        "**Campo** = 2,5 × intensidad / pasos², hasta 3 pasos de distancia",
    ),
    (
        "**Through a join:** × 0.9 × (sum of the two strengths)/4, and × 0.5 more across it",
        "**A través de una unión:** × 0,9 × (suma de las dos intensidades)/4, y además × 0,5 en dirección transversal",
    ),
    (
        "**Net force:** sources add, but never to more than the strongest of them",
        "**Fuerza neta:** las fuerzas de distinto origen se suman, pero nunca dan más que la mayor de ellas",
    ),
    (
        "**A piece moves** if its force > 1 + 0.25 × what walls cancel",
        "**Una pieza se mueve** si su fuerza > 1 + 0,25 × lo que anulan las paredes",
    ),
    (
        "Your key gives a force of 8. A large magnet has strength 2, and a small one 1. Settings changes the other numbers.",
        "Tu tecla da una fuerza de 8. Un imán grande tiene intensidad 2, y uno pequeño, 1. Los demás números se cambian en Ajustes.",
    ),
    ("### Three things to try", "### Tres cosas para probar"),
    (
        "1. In level 2, step through a push on the row. Does the last feel less force than the first? What would Newton say?\n\
         2. Stand two cells from a small magnet. Compare the force on it with the force on you. Which law is broken?\n\
         3. Tow a magnet, and then carry it beside you. Lower *Across* until it is left behind. Work out that value first.",
        "1. En el nivel 2, recorre fase a fase un empujón a la fila. ¿Recibe la última pieza menos fuerza que la primera? ¿Qué diría Newton?\n\
         2. Colócate a dos casillas de un imán pequeño. Compara la fuerza sobre él con la fuerza sobre ti. ¿Qué ley se incumple?\n\
         3. Remolca un imán, y luego llévalo a tu lado. Reduce *Transversal* hasta que se quede atrás. Calcula antes ese valor.",
    ),
    // Parameters.
    ("autoplay", "juego automático"),
    ("A pilot plays, with the same keys as you.", "Juega un piloto, con las mismas teclas que tú."),
    ("step_phases", "fase a fase"),
    (
        "A move waits at each of its nine phases. M does the same.",
        "Un movimiento se detiene en cada una de sus nueve fases. M hace lo mismo.",
    ),
    ("first_level", "primer nivel"),
    ("The level to begin with.", "El nivel por el que se empieza."),
    ("input", "entrada"),
    ("The force of the player's key.", "La fuerza de la tecla del jugador."),
    ("field", "campo"),
    ("The field one step from a weak magnet.", "El campo a un paso de un imán débil."),
    ("passing", "transmisión"),
    (
        "The factor by which every join weakens a force.",
        "El factor por el que cada unión debilita una fuerza.",
    ),
    ("across", "transversal"),
    (
        "The further factor for a force that runs across a join.",
        "El factor adicional para una fuerza transversal a una unión.",
    ),
    ("threshold", "umbral"),
    ("The force that a piece needs to move.", "La fuerza que necesita una pieza para moverse."),
    ("friction", "rozamiento"),
    (
        "Friction, over the force that normal forces cancel.",
        "El rozamiento, dividido entre la fuerza que anulan las fuerzas normales.",
    ),
    // Keys.
    ("up", "arriba"),
    ("Move up", "Moverse hacia arriba"),
    ("left", "izquierda"),
    ("Move left", "Moverse a la izquierda"),
    ("down", "abajo"),
    ("Move down", "Moverse hacia abajo"),
    ("right", "derecha"),
    ("Move right", "Moverse a la derecha"),
    ("wait", "esperar"),
    ("Let a tick pass", "Dejar pasar un turno"),
    ("undo", "deshacer"),
    ("Undo", "Deshacer"),
    ("again", "otra vez"),
    ("Start this level again", "Volver a empezar este nivel"),
    ("Step through the phases, or stop", "Avanzar fase a fase, o dejar de hacerlo"),
    ("next", "siguiente"),
    ("Next phase", "Fase siguiente"),
    // Readouts and forces.
    ("level", "nivel"),
    ("moves", "movimientos"),
    ("won", "victoria"),
    ("external", "externa"),
    ("internal", "interna"),
    ("normal", "normal"),
    ("net", "neta"),
    // Levels.
    ("Push", "Empuja"),
    (
        "W A S D or the arrows move you. Push the rock to the goal. Z undoes.",
        "Te mueves con W A S D o con las flechas. Empuja la roca hasta la meta. Z deshace.",
    ),
    ("A row", "Una fila"),
    ("A push goes down a whole row.", "Un empujón se transmite por toda una fila."),
    ("Pull", "Tira"),
    (
        "Opposites attract, and join. Tow the blue magnet out.",
        "Los opuestos se atraen y se unen. Saca el imán azul a remolque.",
    ),
    ("Through the wall", "A través de la pared"),
    (
        "Like repels like, from two cells away. Walls do not stop a field.",
        "Los iguales se repelen, a dos casillas de distancia. Las paredes no detienen un campo.",
    ),
    ("Scrape it off", "Quítatelo de encima"),
    (
        "Reach the goal yourself. The blue magnet clings to you, but a wall can break a join.",
        "Llega tú a la meta. El imán azul se te pega, pero una pared puede romper una unión.",
    ),
    ("The long arm", "El brazo largo"),
    (
        "You cannot get behind the rock by yourself. What can?",
        "Tú no puedes ponerte detrás de la roca. ¿Qué podría hacerlo?",
    ),
    ("All together", "Todo junto"),
    (
        "A large magnet is as strong as you, and moves you too.",
        "Un imán grande es tan fuerte como tú, y también te mueve a ti.",
    ),
    // What is drawn.
    ("GOAL", "META"),
    ("you: {}", "tú: {}"),
    ("from {}: {}", "de {}: {}"),
    ("wall: {}", "pared: {}"),
    ("net: {}", "neta: {}"),
    ("friction {}", "rozamiento {}"),
    ("Solved in {} moves!", "¡Resuelto en {} movimientos!"),
    ("Level solved!", "¡Nivel resuelto!"),
    ("{} ({} of {}). {}", "{} ({} de {}). {}"),
    ("{} ({} of {}).", "{} ({} de {})."),
    ("Press G to play again.", "Pulsa G para jugar otra vez."),
    (
        "The pilot has given up: this level is too hard for it, or cannot be won.",
        "El piloto se ha rendido: este nivel es demasiado difícil para él, o no tiene solución.",
    ),
    ("The pilot is playing.", "Está jugando el piloto."),
    (
        "Make a move to step through its phases. M goes back to plain play.",
        "Haz un movimiento para recorrer sus fases. M vuelve al juego normal.",
    ),
    (
        "Bring the piece in the green ring to the goal. Z undoes.",
        "Lleva a la meta la pieza del anillo verde. Z deshace.",
    ),
    ("Phase {} of {}: {} N goes on.", "Fase {} de {}: {} N continúa."),
    ("Phase {} of {}: {} N makes the move.", "Fase {} de {}: {} N hace el movimiento."),
    ("Clear all forces.", "Se borran todas las fuerzas."),
    (
        "Join each magnet to its neighbours of the opposite colour, and find the groups.",
        "Se une cada imán a sus vecinos del color opuesto, y se buscan los grupos.",
    ),
    ("Add the player's input.", "Se añade la entrada del jugador."),
    (
        "Sum the fields. A magnet feels those from outside its group.",
        "Se suman los campos. Un imán nota los que vienen de fuera de su grupo.",
    ),
    (
        "Pass forces along the joins, weaker at each.",
        "Las fuerzas se transmiten por las uniones, y se debilitan en cada una.",
    ),
    (
        "Pass each net force to the piece in its way, again and again.",
        "Cada fuerza neta se transmite a la pieza que tiene delante, una y otra vez.",
    ),
    (
        "The net force so far gives the cell that each piece wishes for.",
        "La fuerza neta hasta ahora indica a qué casilla quiere ir cada pieza.",
    ),
    (
        "Walls answer with normal forces, one axis at a time.",
        "Las paredes responden con fuerzas normales, eje por eje.",
    ),
    (
        "Combine the forces by source. What normal forces cancel sets the friction.",
        "Se combinan las fuerzas según su origen. Lo que anulan las fuerzas normales determina el rozamiento.",
    ),
];
