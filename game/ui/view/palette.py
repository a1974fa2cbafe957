"""The colours that drawn shapes share with the sprites."""

INK = "#241a24"
WHITE = "#fffaf0"
GOLD = "#ffcf4a"
SPARK = "#ffe85c"
STEEL = "#cfe0f4"
DUST = "#e9dcc0"
DEFENDER = "#7cc4ff"
MONSTER = "#f7742f"
DANGER = "#ff4a3d"
VILLAGER = "#6fe0cf"
SHADOW = "#1c2430"
BEYOND = "#1e1516"  # outside the arena
