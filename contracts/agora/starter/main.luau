--!strict
contract {
    title = "Starter Kit",
    interface = 1,
    summary = "Enough for each new player to paint, fight and play a chord at once, and a weekly income.",
    needs = { "players", "notes", "gnomes", "ribbons" },
}

setting { name = "Kit Gnomes", default = 4, min = 0, max = 1000, help = "The Gnomes that a new player gains." }
setting {
    name = "Kit Chords",
    default = 1,
    min = 0,
    max = 1000,
    help = "The major chords that a new player gains.",
}
setting {
    name = "Kit Ribbons",
    default = 1,
    min = 0,
    max = 9,
    help = "The paint colours that a new player gains.",
}
setting {
    name = "Weekly Gnomes",
    default = 2,
    min = 0,
    max = 1000,
    help = "An active player's Gnomes each week.",
}
setting { name = "Weekly Notes", default = 3, min = 0, max = 100, help = "An active player's Notes each week." }

switch { name = "Kit", of = "person", type = "number", internal = true }

local GNOMES = { "Water", "Earth", "Grain", "Summer", "Herb", "Air", "Fire", "Alien" }
local PAINTS = { "Red", "Blue", "Green", "Yellow", "Orange", "Violet", "Cyan", "Magenta", "Black" }
local PITCHES = { "C", "C#", "D", "Eb", "E", "F", "F#", "G", "Ab", "A", "Bb", "B" }

local function nth(items: { string }, steps: number): string
    return items[steps % #items + 1]
end

-- Kits go round the circle of fifths.
local function chord(kit: number): { string }
    return { nth(PITCHES, kit * 7), nth(PITCHES, kit * 7 + 4), nth(PITCHES, kit * 7 + 7) }
end

local function equip(player: Holder)
    if player.Kit then
        return
    end
    local kit, settings = #flipped("Kit"), this()
    player.Kit = kit
    grant(player, `{nth(GNOMES, kit)} Gnome`, settings["Kit Gnomes"])
    for _, pitch in chord(kit) do
        grant(player, `{pitch} Note`, settings["Kit Chords"])
    end
    for step = 0, settings["Kit Ribbons"] - 1 do
        call("ribbons.earn", player, nth(PAINTS, kit + step))
    end
end

on {
    name = "kits for the first players",
    event = "install",
    run = function()
        for _, player in members("citizen") do
            equip(player)
        end
    end,
}

on {
    name = "kit",
    event = "registered",
    run = function(registered)
        equip(registered.person)
    end,
}

on {
    name = "first moves",
    event = "welcome",
    run = function(welcome): { string }?
        local player: Holder = welcome.actor
        if not player.Kit then
            return nil
        end
        local gnome, paint = nth(GNOMES, player.Kit), nth(PAINTS, player.Kit)
        return {
            "I join The Grid and move north.",
            `I destroy one {gnome} Gnome to create one {paint} Paint Pot. I paint my Square {paint}.`,
            `I destroy one {gnome} Gnome to create a Rusty Scimitar.`,
        }
    end,
}

duty {
    name = "income",
    clause = "2",
    help = "The weekly income",
    every = "week",
    run = function()
        for _, player in members("citizen") do
            if player.Activity == "Active" then
                grant(player, `{GNOMES[roll(#GNOMES, player.name)]} Gnome`, this()["Weekly Gnomes"])
                for _ = 1, this()["Weekly Notes"] do
                    grant(player, `{PITCHES[roll(#PITCHES, player.name)]} Note`)
                end
            end
        end
    end,
}
