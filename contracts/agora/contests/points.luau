--!strict
-- Clauses 6 and 7: points, on two axes and in each nomic.

local contestmasters = require("./contestmasters")

setting {
    name = "Award Limit",
    default = 5,
    min = 0,
    help = "A contest's weekly points on an axis, for each member.",
}
setting { name = "Revocation Limit", default = 2, min = 0, help = "The same, for points that it takes away." }
setting { name = "Axis Objections", default = 3, min = 1, help = "How many objections stop a change of axes." }
setting {
    name = "Transfer Limit",
    default = 5,
    min = 0,
    help = "The points one can send, or receive, in a week.",
}
setting {
    name = "Winning Score",
    rule = "Winning",
    figure = "Points reach {}. The",
    default = 2500,
    min = 1,
    help = "The X Points times Y Points that win.",
}

words { name = "axis", values = { "X", "Y" }, aliases = { ["X-axis"] = "X", ["Y-axis"] = "Y" } }

asset { name = "X Point", called = { "Point" }, owners = { "player" }, fixed = true, per_nomic = true }
asset { name = "Y Point", owners = { "player" }, fixed = true, per_nomic = true }

switch {
    name = "Axes",
    of = "contract",
    type = "list of axis",
    help = "The axes added to it; X needs no adding.",
}
switch { name = "Points This Week", of = "holder", internal = true }

local function sums_of(holder: Holder): { [string]: number }
    local kept = holder["Points This Week"]
    return if kept and kept.week == start_of("week") then kept.sums else {}
end

-- Counts points against a weekly limit.
local function tally(holder: Holder, deed: string, number: number, limit: number)
    local sums = sums_of(holder)
    local used = sums[deed] or 0
    check(used + number <= limit, `{holder} can {deed} only {limit} in a week, and has {limit - used} left`)
    sums[deed] = used + number
    holder["Points This Week"] = { week = start_of("week"), sums = sums }
end

local function size(pact: Holder): number
    local active = 0
    for _, person in members(`party to {pact}`) do
        if is(person, "citizen") and person.Activity == "Active" and person.Class == "First" then
            active += 1
        end
    end
    return active
end

local function award(pact: Holder, to: Holder, number: number, axis: string, nomic: string)
    local master = pact[within("Contestmaster", nomic)]
    check(master, `{pact} is not a contest in {nomic}`)
    check(is(to, `party to {pact}`), `{to} is not a party to {pact}`)
    grant(to, within(`{axis} Point`, nomic), number)
    emit("points awarded", { contest = pact, contestmaster = master, to = to, count = number, nomic = nomic })
end

local function add_axis(pact: Holder, axis: string)
    local axes = pact.Axes
    check(not table.find(axes, axis), `{pact} already has the {axis} axis`)
    table.insert(axes, axis)
    pact.Axes = axes
end

offer { name = "size", run = size }

offer {
    name = "award",
    run = function(to: Holder, number: number, axis: string, nomic: string): number
        local pact = caller()
        local code = installed(pact)
        if not (code and code.authority) then
            local deed = `award, of {within(`{axis} Point`, nomic)}s,`
            local limit = this()["Award Limit"] * size(pact)
            local left = math.max(0, limit - (sums_of(pact)[deed] or 0))
            if number > left then
                note(`{pact} can award only {limit} points in a week, so {to} gets {left} and not {number}.`)
                number = left
            end
            tally(pact, deed, number, math.huge)
        end
        award(pact, to, number, axis, nomic)
        return number
    end,
}

offer {
    name = "add_axis",
    run = function(axis: string)
        add_axis(caller(), axis)
    end,
}

-- The contest for which a contestmaster awards or revokes, with the axis and nomic of the points.
local function scoring(master: Holder, player: Holder, lot: Lot): (Holder, string, string)
    local axis, nomic = string.sub(lot.family, 1, 1), string.match(lot.family, " in (.+)$") or nomics()[1]
    local mastered, shared = contestmasters.mastered_by(master, nomic), {}
    check(#mastered > 0, `{master} is not the contestmaster of any contest in {nomic}`)
    check(player ~= master, "a contestmaster scores only the other parties")
    for _, pact in mastered do
        if is(player, `party to {pact}`) and not pact["Has Code"] then
            table.insert(shared, pact)
        end
    end
    check(#shared > 0, `{player} is in no contest that {master} scores by hand; one with code pays by itself`)
    local pact = if #shared == 1 then shared[1] else hold(`{player} is in several of {master}'s contests`)
    check(axis == "X" or table.find(pact.Axes, axis), `{pact} does not have the {axis} axis`)
    return pact, axis, nomic
end

local function how_many(lot: Lot): number
    local number = lot.count or hold("it does not say how many points")
    check(number > 0, "name one point or more")
    return number
end

action {
    name = "award points",
    clause = "6",
    help = "As contestmaster of a contest without code, award points to another party.",
    example = "I award Bo 3 X Points.",
    says = { "@create X Point|Y Point" },
    act = function(master, said)
        local lot = said.what[1]
        local to = said.to or lot.owner or master
        local pact, axis, nomic = scoring(master, to, lot)
        tally(pact, `award, of {lot.family}s,`, how_many(lot), this()["Award Limit"] * size(pact))
        award(pact, to, how_many(lot), axis, nomic)
    end,
}

action {
    name = "revoke points",
    clause = "6",
    help = "As contestmaster of a contest without code, take points from another party.",
    example = "I revoke 2 X Points from Bo.",
    says = { "revoke <what: X Point> from <from: person>" },
    act = function(master, said)
        local lot = said.what[1]
        check(string.find(lot.family, "^[XY] Point"), `only points can be revoked, not {lot.family}s`)
        local pact = scoring(master, said.from, lot)
        tally(pact, `revoke, of {lot.family}s,`, how_many(lot), this()["Revocation Limit"] * size(pact))
        revoke(said.from, lot.family, how_many(lot))
    end,
}

action {
    name = "add an axis",
    clause = "6",
    help = "Let a contest award points on another axis, without {Axis Objections} objections.",
    example = "I intend, without 3 objections, to add the Y axis to Tea Club.",
    says = {
        "add [the] (<axis: axis> [axis]|axis <axis: axis>) [to (<pact: contract>|(this|the|my) (contract|contest))]",
    },
    by = "citizen",
    dependent = function(actor: Holder, said: Said): { Way }?
        local ways: { Way } = { { method = "objection", n = this()["Axis Objections"] } }
        local pact = said.pact or contestmasters.mastered_by(actor)[1]
        if said.axis == "X" and pact and pact["Rightful Master"] == actor then
            table.insert(ways, { method = "announcement" } :: Way)
        end
        return ways
    end,
    act = function(actor, said)
        local mastered = contestmasters.mastered_by(actor)
        local pact = said.pact
            or if #mastered == 1 then mastered[1] else hold("it does not say which contest")
        local is_contest = false
        for _, nomic in nomics() do
            is_contest = is_contest or pact[within("Contestmaster", nomic)] ~= nil
        end
        check(is_contest, `{pact} is not a contest, since it has no contestmaster`)
        add_axis(pact, said.axis)
    end,
}

action {
    name = "transfer points",
    clause = "7",
    help = "Send another player a few of your points each week.",
    example = "I transfer 2 X Points to Bo.",
    says = { "@transfer X Point|Y Point" },
    dependent = function(_: Holder, said: Said): { Way }?
        local is_lost = (said.from or said.what[1].owner) == named("Lost and Found")
        return if is_lost
            then { { method = "objection", n = named("Assets")["Salvage Objections"] } }
            else nil
    end,
    by = "citizen",
    act = function(player, said)
        local from = said.from or said.what[1].owner or player
        check(from == player or from == named("Lost and Found"), `only {from} can transfer {from}'s points`)
        check(said.to ~= from, `{from} cannot transfer points to emself`)
        for _, holding in settle(from, said.what) do
            if from == player then
                tally(player, "send, of points,", holding.count, this()["Transfer Limit"])
                tally(said.to, "receive, of points,", holding.count, this()["Transfer Limit"])
            end
            transfer(from, said.to, holding.asset, holding.count)
        end
    end,
}

on {
    name = "points in a trade",
    event = "moving",
    run = function(moving)
        if not moving.asset:match("^[XY] Point") then
            return
        end
        tally(moving.from, "send, of points,", moving.count, this()["Transfer Limit"])
        tally(moving.to, "receive, of points,", moving.count, this()["Transfer Limit"])
    end,
}

on {
    name = "points can be traded",
    event = "tradable",
    run = function(asked): boolean?
        return if asked.asset:match("^[XY] Point") then true else nil
    end,
}

action {
    name = "win by points",
    rule = "Winning",
    clause = "7",
    help = "Win when your X Points times your Y Points reach the Winning Score. Your points are used up.",
    example = "I win by points.",
    says = { "(win [the game]|(announce|claim|declare) (a win|victory)) (by|on) (points|high score)" },
    by = "citizen",
    act = function(player, said)
        local x, y = within("X Point", said.nomic), within("Y Point", said.nomic)
        local score, needed = count(player, x) * count(player, y), this()["Winning Score"]
        check(score >= needed, `{player}'s X Points times Y Points come to {score}, and a win takes {needed}`)
        revoke(player, x, count(player, x))
        revoke(player, y, count(player, y))
        call("players.win", player, "on points")
    end,
}

return {}
