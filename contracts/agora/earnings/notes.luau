--!strict
-- Clauses 1 to 3: the week's deeds, and the Notes that they earn.

setting { name = "Key Changes", default = 1, min = 0, help = "How often a player can change Key in a month." }

switch {
    name = "Key",
    of = "person",
    type = "pitch",
    default = "C",
    help = "Transposes the Notes that e earns.",
}
switch { name = "Deeds", of = "person", internal = true }

action {
    name = "change Key",
    clause = "3",
    help = "Once a month, choose the Key into which your earnings are transposed.",
    example = "I change my Key to G.",
    says = {
        "@flip Key",
        "(modulate|transpose [my Key]|change Key|change Keys) (to|into) [the Key of] <value: pitch>",
    },
    by = "player",
    act = function(player, said)
        local key = said.value or "C"
        check((said.holder or player) == player, "a player changes only eir own Key")
        check(key ~= player.Key, `{player}'s Key is already {key}`)
        allow(player, "change Key", { times = this()["Key Changes"], per = "month" })
        player.Key = key
    end,
}

local function note_deed(player: Holder, deed: string, update: (number) -> number)
    local deeds = player.Deeds or {}
    deeds[deed] = update(deeds[deed] or 0)
    player.Deeds = deeds
end

local function count_deed(player: Holder, deed: string)
    note_deed(player, deed, function(earlier)
        return earlier + 1
    end)
end

local function keep_best(player: Holder, deed: string, worth: number)
    note_deed(player, deed, function(earlier)
        return math.max(earlier, worth)
    end)
end

on {
    name = "proposing",
    event = "proposal resolved",
    run = function(resolved)
        local proposal, votes = resolved.proposal, resolved.votes
        -- FOR over AGAINST is at least half the adoption index.
        local came_close = votes.FOR > 0 and 20 * votes.FOR >= math.round(proposal.AI * 10) * votes.AGAINST
        if proposal.II > 0 and proposal.Status == "Adopted" then
            count_deed(proposal.Author, "adopted")
            count_deed(proposal.Author, `adopted at II {proposal.II}`)
        elseif proposal.II > 0 and proposal.Status == "Rejected" and came_close then
            count_deed(proposal.Author, "rejected")
        end
    end,
}

on {
    name = "judging",
    event = "case judged",
    run = function(judged)
        keep_best(judged.judge, "judged", if judged.on_time then judged.case.II else 0)
    end,
}

on {
    name = "scoring",
    event = "points awarded",
    run = function(award)
        if award.nomic == nomics()[1] and award.count > 0 then
            keep_best(award.to, "scored", 1)
            keep_best(award.contestmaster, "awarded", 1)
        end
    end,
}

local function earn(player: Holder, pitch: string, number: number?, deed: string)
    if number and number > 0 and is(player, "player") then
        local asset = `{call("notes.transposed", pitch, player.Key)} Note`
        grant(player, asset, number)
        say(`{player} earns {number} {asset}{if number > 1 then "s" else ""} for {deed}.`)
    end
end

local function proposer_pitch(adopted: number, rejected: number): string
    if adopted > rejected then
        return if rejected > 0 then "F" else "F#"
    end
    return if adopted == rejected then "G" elseif adopted == 0 then "Ab" else "A"
end

local function pay_for(player: Holder, deeds: { [string]: number })
    local adopted, rejected = deeds.adopted or 0, deeds.rejected or 0
    earn(player, proposer_pitch(adopted, rejected), math.sign(adopted + rejected), "eir proposals")
    earn(player, "B", math.sign(deeds["adopted at II 2"] or 0), "a proposal of II 2")
    earn(player, "Bb", math.sign(deeds["adopted at II 3"] or 0), "a proposal of II 3")
    earn(player, "E", deeds.served, "a week in office")
    earn(player, "D", deeds.judged, "judging on time")
    earn(player, "C", deeds.scored, "gaining points")
    earn(player, "C#", deeds.awarded, "awarding points")
end

duty {
    name = "notes",
    clause = "1",
    help = "The week's deeds earn Notes",
    every = "week",
    -- After the contests' prizes, which belong to the week that ends.
    order = 25,
    run = function()
        for _, office in members("office") do
            if office.Holder and (office["Held Since"] or now()) <= now() - WEEK then
                keep_best(office.Holder, "served", office.II)
            end
        end
        for _, player in flipped("Deeds") do
            pay_for(player, player.Deeds)
            player.Deeds = nil
        end
    end,
}

return {}
