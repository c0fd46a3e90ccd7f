--!strict
-- Clause 5: spending Notes on Tickets and Cards.

setting {
    name = "Chord Tickets",
    rule = "Chords and Scales",
    figure = "chord to make {} Tickets",
    default = 2,
    min = 0,
    help = "The Lotto Tickets that a major chord makes.",
}
setting { name = "Chord Cards", default = 1, min = 0, help = "The Draft Cards that a major chord makes." }
setting {
    name = "Scale Tickets",
    rule = "Chords and Scales",
    figure = "scale to make {} Tickets",
    default = 4,
    min = 0,
    help = "The Lotto Tickets that a major scale makes.",
}
setting { name = "Scale Cards", default = 1, min = 0, help = "The Draft Cards that a major scale makes." }

type Mode = { name: string, chord: { number }, scale: { number }, examples: string }

-- In semitones above the root.
local MAJOR: Mode =
    { name = "major", chord = { 0, 4, 7 }, scale = { 0, 2, 4, 5, 7 }, examples = "C E G or C D E F G" }
local MINOR: Mode =
    { name = "minor", chord = { 0, 3, 7 }, scale = { 0, 2, 3, 5, 7 }, examples = "A C E or A B C D E" }

-- Spends the Notes, and says whether they were a "Chord" or a "Scale".
local function play(player: Holder, payment: { Lot }, mode: Mode): string
    check(is(player, "player"), `{player} is not a player of {nomics()[1]}`)
    for _, lot in payment do
        check((lot.owner or player) == player, `{player} cannot spend {lot.owner}'s Notes`)
    end
    local notes, pitches = settle(player, payment), {} :: { string }
    for _, holding in notes do
        table.insert(
            pitches,
            if holding.count == 1 then `{holding.kind}` else `{holding.kind} x{holding.count}`
        )
    end
    local is_chord = call("notes.form", notes, mode.chord)
    check(
        is_chord or call("notes.form", notes, mode.scale),
        `{table.concat(pitches, " ")} is neither a {mode.name} chord nor the start of a {mode.name} scale, `
            .. `such as {mode.examples}`
    )
    for _, holding in notes do
        revoke(player, holding.asset, holding.count)
    end
    return if is_chord then "Chord" else "Scale"
end

local function counted(number: number, noun: string): string
    return `{number} {noun}{if number == 1 then "" else "s"}`
end

action {
    name = "play a major chord or scale",
    rule = "Chords and Scales",
    clause = "5",
    help = "A major chord makes two Tickets and a Card, for three different players. "
        .. "The first five Notes of a major scale make four Tickets and a Card, all for one player.",
    example = "I spend C E G to create a Lotto Ticket numbered 101 for myself, "
        .. "a Lotto Ticket numbered 102 for Bo, and a Draft Card numbered 101 for Cy.",
    says = { "@create Lotto Ticket|Draft Card" },
    payment = "required",
    act = function(player, said)
        local figure = play(player, said.payment, MAJOR)
        local made, recipients = { ["Lotto Ticket"] = 0, ["Draft Card"] = 0 }, {}
        for _, lot: Lot in said.what do
            local to = lot.owner or said.to or player
            made[lot.family] += lot.count or hold(`it does not say how many {lot.family}s`)
            if not table.find(recipients, to) then
                table.insert(recipients, to)
            end
        end
        local tickets, cards = this()[`{figure} Tickets`], this()[`{figure} Cards`]
        check(
            made["Lotto Ticket"] == tickets and made["Draft Card"] == cards,
            `a major {string.lower(figure)} makes exactly {counted(tickets, "Lotto Ticket")} `
                .. `and {counted(cards, "Draft Card")}`
        )
        if figure == "Chord" then
            check(
                #recipients == tickets + cards,
                "each Ticket and Card of a major chord goes to a different player"
            )
        else
            check(#recipients == 1, "the Tickets and Card of a major scale all go to one player")
        end
        for _, lot: Lot in said.what do
            local numbered = lot.asset or hold(`it gives no number for a {lot.family}; add "numbered 101"`)
            grant(lot.owner or said.to or player, numbered, lot.count)
        end
    end,
}

action {
    name = "play a minor chord or scale",
    rule = "Chords and Scales",
    clause = "5",
    help = "A minor chord destroys a Draft Card of another player's. "
        .. "The first five Notes of a minor scale destroy one of your own.",
    example = "I spend A C E to destroy a Draft Card in Cy's possession.",
    says = { "@destroy Draft Card" },
    payment = "optional",
    act = function(player, said)
        check(
            said.payment,
            `a Draft Card is destroyed only by a draw, or by spending Notes such as {MINOR.examples}`
        )
        local figure = play(player, said.payment, MINOR)
        local owner = said.from or said.what[1].owner or player
        if figure == "Chord" then
            check(
                owner ~= player,
                "a minor chord destroys another player's Draft Card; your own takes a minor scale"
            )
            check(is(owner, "player"), `{owner} is not a player`)
        else
            check(
                owner == player,
                "a minor scale destroys your own Draft Card; another's takes a minor chord"
            )
        end
        local cards = settle(owner, said.what)
        check(#cards == 1 and cards[1].count == 1, `a minor {string.lower(figure)} destroys one Draft Card`)
        revoke(owner, cards[1].asset)
    end,
}

return {}
