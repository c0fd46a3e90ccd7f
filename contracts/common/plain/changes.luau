--!strict
-- Gains, losses and other changes of an asset or a switch.

local amounts = require("./amounts")
local draft = require("./draft")
local names = require("./names")
local people = require("./people")
local wording = require("./wording")

type Draft = draft.Draft
type Party = draft.Party
type Scope = draft.Scope
type Tree = draft.Tree

local changes = {}

local function keep(d: Draft, step: { Formula }, thing: any)
    local scope = d.scope :: Scope
    draft.add(d, step)
    scope.amount = { step = step, thing = thing }
    if step[1] == "lose" then
        table.insert(scope.losses, step)
    end
end

local function check_movable(d: Draft, thing: any, is_payers: boolean?)
    names.check_change(d, thing, is_payers)
    if thing.has_kinds then
        draft.refuse(d, `it does not say which kind of {thing.name}`)
    elseif thing.at then
        draft.refuse(d, `the {thing.name} is a number of the game's, which nobody owns`)
    end
end

-- An amount that is the same for all is worked out before any of them is changed.
local function settled(d: Draft, number: Formula): Formula
    local scope = d.scope :: Scope
    local frames, loop = scope.frames, scope.loop
    local varies = draft.contains(number, function(part: any)
        return part == "dice" or type(part) == "string" and part:match("^%$") and not part:match("^%$one")
    end)
    if type(number) ~= "table" or varies or frames[#frames].steps ~= loop then
        return number
    end
    local outer, variable = frames[#frames - 1].steps, draft.variable(d, "amount")
    table.insert(outer, #outer, { "let", variable, number })
    return `${variable}`
end

-- Keeps a gain or a loss from taking its holder past a figure. Gives that in words.
function changes.stop(d: Draft, step: { Formula }, stop: Tree): string
    local figure, is_gain = tonumber(stop.floor or stop.ceiling), stop.ceiling ~= nil
    if not figure then
        return ""
    elseif step[1] ~= if is_gain then "gain" else "lose" then
        return draft.refuse(d, `it is not clear what stops at {figure}`) or ""
    end
    local has = { "has", step[2], step[3] }
    local room = if is_gain then { "-", figure, has } else { "-", has, figure }
    step[4] = { "min", step[4], { "max", room, 0 } }
    return `, which takes nobody {if is_gain then "above" else "below"} {figure}`
end

-- What one payer owes to several is paid when all of it is known, so that a shortfall is borne by all alike.
local function claim(d: Draft, from: Party, to: Party, name: string, number: Formula): boolean
    local scope, claims = d.scope :: Scope, draft.variable(d, "claims")
    local function has(tree: any, sought: any): boolean
        return draft.contains(tree, function(part: any)
            return part == sought
        end)
    end
    local depth = nil
    for place, frame in scope.frames do
        depth = depth or frame.steps[1] == "each" and to.one == `${frame.steps[2]}` and place or nil
    end
    local is_one_of_several = depth ~= nil or scope.has.several and to.one == "$who"
    if not is_one_of_several or has(from.one, to.one) or from.is_actor then
        return false
    end
    local owed, pot = { "sum", { "all", "claim", `${claims}`, "$claim.n" } }, { "has", from.one, name }
    local share = { "min", "$claim.n", { "floor", { "/", { "*", "$claim.n", "$pot" }, "$owed" } } }
    local pay = {
        "do",
        { "let", "owed", owed },
        { "let", "pot", pot },
        { "each", "claim", `${claims}`, { "move", from.one, "$claim.to", name, share } },
        { "let", claims, false },
    }
    draft.add(d, { "let", claims, { "list", `${claims}`, { to = to.one, n = number } } })
    scope.amount = nil
    if depth then
        table.insert(scope.frames[depth - 1].steps, pay)
    end
    for _, made in if depth then {} else d.made do
        if made[2].does and has(made[2].does, scope.frames[1].steps) then
            table.insert(made[2].does, pay)
        end
    end
    return true
end

local function counterpart(d: Draft, tree: Tree): Party
    if tree.q == "a" then
        draft.refuse(d, "it does not say which player is on the other side")
    end
    return people.each(d, tree)
end

-- After "can eat a Plum", "loses 1 Plum" speaks of the one that is eaten.
local function is_already_lost(d: Draft, who: Party, amount: any, is_plain: boolean): boolean
    local scope = d.scope :: Scope
    local verb: any = scope.verb
    if not (verb and who.is_actor and verb.used_up == amount.thing.name) then
        return false
    elseif not is_plain or amount.n ~= 1 or #scope.frames > 1 then
        draft.refuse(d, `it is not clear whether that is besides the {verb.used_up} that is used up`)
    end
    verb.used_up = nil
    return true
end

function changes.transfer(d: Draft, who: Party, deed: Tree): string
    local scope, is_gain, words = d.scope :: Scope, deed.kind == "gain", {}
    local depth = #scope.frames
    draft.settles(d, "amount")
    local other = if deed.from or deed.to then counterpart(d, deed.from or deed.to) else nil
    scope.subject = if deed.from then other else who
    for _, written in deed.lots do
        -- In "1 Fuel, up to a maximum of 20", it is the total that has the maximum.
        local is_ceiling = written.cap
            and not written.per
            and not written.chosen
            and written.n.kind == "number"
        local lot = table.clone(written)
        lot.cap = if is_ceiling then nil else lot.cap
        if is_ceiling and written.cap.kind ~= "number" then
            draft.refuse(d, "it is not clear what has that maximum")
        elseif written.cap and (written.n or {} :: any).kind == "dice" and not written.per then
            draft.refuse(d, "it is not clear whether the maximum is of the roll or of the total")
        end
        local amount = amounts.lot(d, lot, nil)
        if type(amount.n) == "number" and amount.n < 0 then
            draft.refuse(d, 'its amount is negative; write "loses" or "gains" with a plain number')
        end

        if not is_gain and is_already_lost(d, who, amount, other == nil) then
            table.insert(words, `that {amount.thing.name}`)
            continue
        end
        local side = other or if is_gain and amount.owner ~= who then amount.owner else nil
        local from: any, to: any = if is_gain then side else who, if is_gain then who else side
        check_movable(d, amount.thing, from and from.is_actor)
        local name, number = amount.thing.name, settled(d, amount.n)
        if deed.is_payment and who.is_actor and not scope.has.roll then
            -- What the one who acts pays is a price.
            local variable = draft.variable(d, "price")
            draft.add(d, { "let", variable, number })
            number = `${variable}`
            draft.add(d, { "check", { ">=", { "has", who.one, name }, number }, `that costs {amount.words}` })
        elseif lot.unique and is_gain and not from and amount.thing.kind == "asset" then
            local owner = draft.variable(d, "owner")
            draft.add(
                d,
                { "each", owner, { "owners", name }, { "lose", `${owner}.owner`, name, `${owner}.count` } }
            )
            amount.words = `the one {name}`
        end

        local step = if from and to
            then { "move", from.one, to.one, name, number }
            else { deed.kind, who.one, name, number }
        local stop = changes.stop(d, step, if is_ceiling then { ceiling = written.cap.n or "" } else deed)
        if from and to and claim(d, from, to, name, number) then
            stop = " (each gets less, in proportion, if there is not enough)"
        else
            keep(d, step, amount.thing)
        end
        scope.is_lucrative = scope.is_lucrative or amount.thing.kind == "asset" or who.one ~= "$who"
        table.insert(words, amount.words .. stop)
        if side and not other then
            words[#words] ..= ", taken from em"
        end
    end
    scope.subject = who
    draft.close_to(d, depth)
    local verb = if is_gain then "gains" elseif other then "pays" else "loses"
    return `{verb} {wording.listed(words, "and")}{if other
        then ` {if is_gain then "from" else "to"} {other.words}`
        else ""}`
end

local function share_out(d: Draft, owner: Party, thing: any, change: Tree): string
    local among = people.party(d, change.among or { q = "each" })
    local list: Formula, words = among.list or among.one, among.words
    local everyone, each, share =
        draft.variable(d, "sharers"), draft.variable(d, "one"), draft.variable(d, "share")
    if change.excluding then
        local exempt = people.single(d, change.excluding)
        list = { "those", each, list, { "not", { "=", `${each}`, exempt.one } } }
        words ..= ` except {exempt.words}`
    end
    if change.including then
        local added = people.single(d, change.including)
        list = { "list", { "those", each, list, { "not", { "=", `${each}`, added.one } } }, added.one }
    end
    if (change.round or "floor") ~= "floor" then
        draft.refuse(d, "equal shares can only be rounded down")
    end
    draft.add(d, { "let", everyone, list })
    draft.add(
        d,
        { "let", share, { "floor", { "/", names.amount(d, thing, owner.one), { "size", `${everyone}` } } } }
    )
    draft.add(d, { "each", each, `${everyone}`, { "move", owner.one, `${each}`, thing.name, `${share}` } })
    return `is shared equally among {words}, and what is left over stays`
end

local function new_value(d: Draft, thing: any, change: Tree, whose: Formula): (Formula, string)
    if change.default then
        return if thing.kind == "asset" then 0 else false, "its default"
    elseif change.random then
        local values = thing.values
            or draft.refuse(d, `{thing.name} has no list of values to draw from`)
            or {}
        return { "pick", { "list", table.unpack(values) }, { "text", thing.name, whose } },
            "one of its values, at random"
    elseif change.value and not thing.is_number then
        local value = names.value_of(d, thing, change.value :: string)
        return value, value
    end
    local number = change.n or { kind = "held", what = change.value }
    if not thing.is_number or change.unit and names.thing(d, change.unit :: string).name ~= thing.name then
        draft.refuse(d, `{thing.name} cannot be set to that`)
    end
    local amount = amounts.lot(d, { n = number, round = change.round }, thing)
    return settled(d, amount.n), (amount.words:gsub("^.- equal to ", ""):gsub(`^(%S+) {thing.name}$`, "%1"))
end

-- "All their assets" is each that can be moved.
local function all_assets(d: Draft, owner: Party, change: Tree): string
    names.check_rule(d, "take all of someone's assets")
    local to, held = if change.to then people.single(d, change.to) else nil, draft.variable(d, "held")
    if change.kind ~= "give" and change.kind ~= "destroy" then
        draft.refuse(d, "that can be done only to one asset at a time")
    end
    local step = if to
        then { "move", owner.one, to.one, `${held}.asset`, `${held}.count` }
        else { "lose", owner.one, `${held}.asset`, `${held}.count` }
    draft.add(d, { "if", owner.one, { "each", held, { "holdings", owner.one }, step } })
    return `all of {owner.words}'s assets {if to then `go to {to.words}` else "are destroyed"}`
end

function changes.change(d: Draft, of: Tree, change: Tree): string
    local scope, what: string = d.scope :: Scope, of.what or names.wealth(d)
    local key = wording.key(what)

    if of.owner and table.find({ "asset", "possession", "item", "belonging" }, key) then
        return all_assets(d, people.each(d, of.owner), change)
    end
    local thing = names.thing(d, what)
    local owner: Party = if thing.at
        then { one = draft.literal(thing.at :: string), words = "the game" }
        else people.each(d, of.owner or { q = "each" })
    local subject = scope.subject
    scope.subject = if thing.at then subject else owner
    names.check_change(d, thing)
    local kind, name, words = change.kind, thing.name, ""
    local present = { "has", owner.one, name }
    if kind == "set" then
        local value, said = new_value(d, thing, change, owner.one)
        draft.add(d, { "put", owner.one, name, value })
        words = `is set to {said}`
    elseif not thing.is_number then
        draft.refuse(d, `{name} is not a number`)
    elseif kind == "increase" or kind == "decrease" then
        local share = change.part
            and {
                kind = "part",
                share = change.part,
                of = { kind = "held", what = name, owner = { q = "they" } },
            }
        local amount = amounts.lot(d, if share then { n = share, round = change.round } else change, thing)
        if amount.thing.name ~= name and not thing.at then
            draft.refuse(d, `{name} is not counted in {amount.thing.name}`)
        end
        local step = { if kind == "increase" then "gain" else "lose", owner.one, name, settled(d, amount.n) }
        local stop = changes.stop(d, step, change)
        if change.cap and not change.per then
            draft.refuse(d, `it is not clear what has that maximum; write "without exceeding"`)
        end
        keep(d, step, thing)
        words = `{kind}s by {amount.words:gsub("^.- equal to ", ""):gsub(`^(%S+) {name}$`, "%1")}{stop}`
    elseif kind == "scale" then
        local scaled, said = amounts.rounded(
            d,
            { "*", present, tonumber(change.by) },
            `is multiplied by {change.by}`,
            change.round
        )
        draft.add(d, { "put", owner.one, name, scaled })
        words = said
    elseif thing.at then
        draft.refuse(d, `the {name} is a number of the game's, which nobody owns`)
    elseif kind == "share" then
        words = share_out(d, owner, thing, change)
    elseif kind == "give" then
        local to = counterpart(d, change.to)
        keep(d, { "move", owner.one, to.one, name, present }, thing)
        words = `goes to {to.words}`
    else
        keep(d, { "lose", owner.one, name, present }, thing)
        words = "is destroyed"
    end
    if thing.has_kinds then
        draft.refuse(d, `it does not say which kind of {name}`)
    end
    scope.subject = subject
    return `{if thing.at then "the" elseif owner.words == "e" then "eir" else `{owner.words}'s`} {name} {words}`
end

function changes.several(d: Draft, of: Tree, list: { Tree }): string
    local words = {}
    for _, change in list do
        table.insert(words, changes.change(d, of, change))
    end
    return wording.listed(words, "and")
end

return changes
