--!strict
-- Sentences that refine the consequence before them.

local amounts = require("./amounts")
local changes = require("./changes")
local consequences = require("./consequences")
local draft = require("./draft")
local effects = require("./effects")
local names = require("./names")
local people = require("./people")
local periods = require("./periods")

type Draft = draft.Draft
type Tree = draft.Tree

local afterthoughts = {}

local TIE_BREAKS: { [string]: string } =
    { none = "nobody is meant", all = "all of them are meant", random = "one of them is picked at random" }

local function repeats(d: Draft, deed: Tree, step: { Formula }): boolean
    local lot = #deed.lots == 1 and not (deed.to or deed.from) and amounts.lot(d, deed.lots[1], nil)
    return lot and step[1] == deed.kind and step[3] == lot.thing.name and step[4] == lot.n or false
end

function afterthoughts.tie(d: Draft, tree: Tree)
    local scope = consequences.resume(d, true)
    local foremost = scope.foremost
    if not foremost then
        draft.refuse(d, "nothing before it can be tied")
        return
    elseif tree.does and not repeats(d, tree.does[1], scope.amount and scope.amount.step or {}) then
        draft.refuse(d, "what it gives those who tie is not what the sentence before gives")
    end
    while foremost do
        foremost.choice[4] = if tree.tie == "all"
            then foremost.tied
            elseif tree.tie == "random" then { "pick", foremost.tied }
            else false
        foremost = foremost.earlier
    end
    for _, words in d.words do
        for place, said in words do
            words[place] = said:gsub(" %(in a tie, [%a ]+%)", "")
        end
    end
    draft.say(d, `in a tie, {TIE_BREAKS[tree.tie]}`)
end

function afterthoughts.stop(d: Draft, tree: Tree)
    local last: any = consequences.resume(d).amount or {}
    local thing = if tree.what then names.thing(d, tree.what :: string) else last.thing
    if last.step == nil or (thing :: any).name ~= (last :: any).thing.name then
        draft.refuse(d, "it is not clear which gain or loss it means")
        return
    end
    draft.say(d, `that{changes.stop(d, last.step :: any, tree):gsub("^, which", "")}`)
end

function afterthoughts.destination(d: Draft, tree: Tree)
    local scope = consequences.resume(d)
    local to = people.single(d, tree.to)
    local is_priced = scope.verb and next(scope.verb.fields.costs or {})
    if is_priced and #scope.losses == 0 then
        scope.verb.fields.payee = to.one
    elseif #scope.losses == 1 and scope.losses[1][1] == "lose" and not is_priced then
        scope.losses[1][1] = "move"
        table.insert(scope.losses[1], 3, to.one)
    else
        draft.refuse(d, "it is not clear which payment it means")
    end
    if tree.what and not table.find(scope.writes, names.thing(d, tree.what).name :: string) then
        draft.refuse(d, "it is not clear which payment it means")
    end
    draft.say(d, `that goes to {to.words}`)
end

function afterthoughts.exemption(d: Draft, tree: Tree)
    local thing = tree.who.noun and names.find(d, tree.who.noun)
    if thing and thing.kind == "account" then
        draft.say(d, `the {thing.name} is no player, so what each player pays it does not`)
        return
    end
    local scope = consequences.resume(d)
    local exempt, loop = people.party(d, tree.who), scope.loop
    if not loop or tree.rule then
        draft.refuse(d, "it is not clear what they are exempt from")
        return
    end
    loop[3] = { "those", loop[2], loop[3], { "not", { "among", `${loop[2]}`, exempt.list or exempt.one } } }
    draft.say(d, `that leaves out {exempt.words}`)
end

afterthoughts["by-default"] = function(d: Draft, tree: Tree)
    local verb = consequences.resume(d).verb
    if not verb then
        draft.refuse(d, "it follows nothing that a player may do")
        return
    end
    local key, period = { `{verb.fields.name}: done` }, periods.of(d, tree)
    table.insert(verb.fields.does, draft.remember(d, key, true))
    local scope = consequences.begin(d)
    local steps = scope.frames[1].steps
    local when =
        periods.each(d, period, true, { "if", draft.recall(d, key), draft.remember(d, key, nil), steps })
    draft.say(d, `{when}, if that has not been done: {effects.clauses(d, tree.effects)}`)
end

return afterthoughts
