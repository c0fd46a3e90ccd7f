--!strict
contract {
    title = "Notes",
    interface = 1,
    summary = "The twelve pitches that players earn and spend.",
    rule = "Notes",
    needs = { "players", "offices" },
}

local PITCHES = { "C", "C#", "D", "Eb", "E", "F", "F#", "G", "Ab", "A", "Bb", "B" }

words {
    name = "pitch",
    values = PITCHES,
    aliases = {
        ["B#"] = "C",
        Db = "C#",
        ["D#"] = "Eb",
        Fb = "E",
        ["E#"] = "F",
        Gb = "F#",
        ["G#"] = "Ab",
        ["A#"] = "Bb",
        Cb = "B",
        ["C sharp"] = "C#",
        ["D flat"] = "C#",
        ["D sharp"] = "Eb",
        ["E flat"] = "Eb",
        ["F sharp"] = "F#",
        ["G flat"] = "F#",
        ["G sharp"] = "Ab",
        ["A flat"] = "Ab",
        ["A sharp"] = "Bb",
        ["B flat"] = "Bb",
    },
}

asset { name = "Note", kinds = "pitch", owners = { "citizen" }, fixed = true }

setting {
    name = "Gift Notes",
    figure = "spend {} of one pitch",
    default = 2,
    min = 1,
    help = "How many Notes of one pitch give another player one.",
}
setting { name = "Birthday Month", default = 6, min = 1, max = 12, help = "The month of the game's birthday." }
setting { name = "Birthday Day", default = 30, min = 1, max = 31, help = "The day of the game's birthday." }

on {
    name = "office",
    event = "install",
    run = function()
        call("offices.establish", "Conductor")
    end,
}

-- Semitones above C.
local function tone(pitch: string?): number
    return (table.find(PITCHES, pitch or "") or 1) - 1
end

local function tones(notes: { Holding }): { number }
    local all = {}
    for _, holding in notes do
        check(holding.family == "Note", `{holding.asset} is not a Note`)
        check(holding.count <= 100, `no tune has {holding.count} of {holding.asset}`)
        for _ = 1, holding.count do
            table.insert(all, tone(holding.kind))
        end
    end
    return all
end

-- Whether the Notes are the tune, given in semitones above its root, on any root and in any order.
local function form(notes: { Holding }, tune: { number }): boolean
    local played = tones(notes)
    table.sort(played)
    for root = 0, 11 do
        local wanted = {}
        for _, step in tune do
            table.insert(wanted, (root + step) % 12)
        end
        table.sort(wanted)
        if table.concat(wanted, " ") == table.concat(played, " ") then
            return true
        end
    end
    return false
end

offer { name = "form", run = form }

offer {
    name = "transposed",
    run = function(pitch: string, key: string): string
        return PITCHES[(tone(pitch) + tone(key)) % 12 + 1]
    end,
}

local function is_birthday(): boolean
    local months_since_1970 = math.round(start_of("month") / (365.2425 * DAY / 12))
    local day = (start_of("day") - start_of("month")) / DAY + 1
    return months_since_1970 % 12 + 1 == this()["Birthday Month"] and day == this()["Birthday Day"]
end

offer { name = "is_birthday", run = is_birthday }

-- Item 5.
local function give(player: Holder, said: Said, lot: Lot, to: Holder)
    check(is(to, "citizen"), `{to} is not a player`)
    local number = lot.count or 1
    local paid = pay(player, said.payment, { Note = this()["Gift Notes"] * number })
    check(#paid == 1, "the Notes spent on a gift must all be of one pitch")
    local spent = paid[1].asset
    check((lot.asset or spent) == spent, `spending {spent}s gives a {spent}, not a {lot.asset}`)
    grant(to, spent, number)
end

-- Item 9.
local function transpose(player: Holder, said: Said, lot: Lot)
    check(lot.count == 1, "three Notes make one new Note at a time")
    local played = tones(pay(player, said.payment, { Note = 3 }))
    local possible = {}
    for base = 1, 3 do
        local interval = played[base % 3 + 1] - played[(base + 1) % 3 + 1]
        for _, offset in { interval, -interval } do
            local pitch = PITCHES[(played[base] + offset) % 12 + 1]
            if not table.find(possible, pitch) then
                table.insert(possible, pitch)
            end
        end
    end
    local choices = table.concat(possible, ", ")
    if not lot.kind and #possible > 1 then
        hold(`it does not say which Note to gain; these could make {choices}`)
    end
    local pitch = lot.kind or possible[1]
    check(table.find(possible, pitch), `those Notes can make {choices}, but not {pitch}`)
    grant(player, `{pitch} Note`)
end

action {
    name = "make a Note",
    clause = "2",
    help = "Spend two Notes of one pitch to give another player one, or any three to gain one.",
    example = "I spend two C Notes to create a C Note in Bo's possession.",
    says = {
        "@create Note",

        "(cause|make|have|let) <to: person> [to] (gain|receive) <what: Note>",
    },
    by = "citizen",
    payment = "required",
    act = function(player, said)
        check(#said.what == 1, "Notes are made one pitch at a time")
        local lot = said.what[1]
        local to = said.to or lot.owner or player
        if to == player then
            transpose(player, said, lot)
        else
            give(player, said, lot, to)
        end
    end,
}

local HAPPY_BIRTHDAY = { 7, 7, 9, 7, 0, 11, 7, 7, 9, 7, 2, 0, 7, 7, 7, 4, 0, 11, 9, 5, 5, 4, 0, 2, 0 }

action {
    name = "play Happy Birthday",
    clause = "3",
    help = "On the game's birthday, spend the 25 Notes of Happy Birthday, in any key, to win.",
    example = "I play Happy Birthday.",
    says = {
        "(play|sing|perform) Happy Birthday [to you] [to win [the game]]",
        "win [the game] by musicianship",
    },
    by = "citizen",
    payment = "optional",
    act = function(player, said)
        check(is_birthday(), "Happy Birthday wins only on the game's birthday")
        local paid = pay(player, said.payment, { Note = #HAPPY_BIRTHDAY })
        check(form(paid, HAPPY_BIRTHDAY), "in C, the tune takes 9 G, 5 C, 3 A, and 2 each of B, D, E and F")
        call("players.win", player, "by playing Happy Birthday")
    end,
}

report {
    name = "notes",
    title = "Notes",
    office = "Conductor",
    data = function()
        local rows, row = {}, nil :: any
        for _, holding in owners("Note") do
            if not row or row.name ~= holding.owner then
                row = { name = holding.owner, counts = { 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 }, total = 0 }
                table.insert(rows, row)
            end
            row.counts[tone(holding.kind) + 1] = holding.count
            row.total += holding.count
        end
        return { pitches = PITCHES, owners = rows }
    end,
}
