--!strict
-- Sentences that declare a name just by using it.

local draft = require("./draft")
local limits = require("./limits")
local names = require("./names")
local periods = require("./periods")
local things = require("./things")
local wording = require("./wording")

type Draft = draft.Draft
type Tree = draft.Tree

local implied = {}

-- Getting one of these means something that no asset would do.
local NO_ASSETS = string.split(
    "vote turn proposal rule rule-change win victory chance right time minute hour day week round player action move warning title role "
        .. "entry attempt go use number amount score power copy thing item asset say veto nothing name "
        .. "game bonus penalty reward prize share refund notice message reminder ability option immunity control year month",
    " "
)

-- These mean someone whom the sentences around them have picked out.
local NO_POSTS = string.split(
    "proposer winner loser owner holder buyer seller target attacker defender victim newcomer",
    " "
)
-- A payment to one of these makes it an account.
local POTS = string.split("bank treasury pot jackpot kitty vault fund pool", " ")

local STATES =
    string.split("Dead Sick Ill Broke Bankrupt Poor Rich Asleep Drunk Frozen Immune Invisible Hungry", " ")

local function is_nameable(words: string): boolean
    return not table.find(NO_ASSETS, wording.key(words:match("%S+$") or ""))
end

local function imply(d: Draft, words: string?, tree: Tree, is_stated: boolean?)
    if not words or names.find(d, words) or not is_nameable(words) then
        return
    end
    local key = wording.key(words)
    if is_stated or not d.text.implied or table.find(d.text.implied, key) then
        table.insert(d.implied, key)
        things.new_asset(d, { name = words, short = tree.short }, is_stated and not tree.is_single)
    end
end

-- "Glod" is more likely a slip than something new, and "shiny Points" are no new kind.
local function is_near_a_name(d: Draft, words: string): boolean
    local key, known = wording.key(words), { "point" }
    for word in words:gmatch("%S+") do
        if word ~= words and names.find(d, word :: any) and not words:match("^%u%S* %u%S*$") then
            return true
        end
    end
    for _, holder in flipped("Running") do
        for _, name in if holder.Running.id ~= d.text.id then holder.Running.declared else {} do
            table.insert(known, wording.key(name))
        end
    end
    for own in d.things do
        table.insert(known, own)
    end
    for _, name in known do
        if wording.is_slip(key, name) then
            return true
        end
    end
    return false
end

-- Prose may have given it a starting amount or bounds, which the daemon would not keep.
local function is_declared_in_prose(d: Draft, words: string): boolean
    return names.in_prose(d, function(cue: any, sentence: Sentence)
        return cue.declares and wording.mentions(sentence.text, words)
    end) ~= nil
end

-- Whatever a player is said to gain, in a stated amount, exists.
local function imply_gains(d: Draft, tree: Tree)
    draft.contains(tree, function(part: any)
        if type(part) ~= "table" then
            return false
        end
        local is_gain = part.kind == "gain" and not part.from or part.kind == "worth" and not part.loses
        local of, change = part.of or {} :: any, (part.does or {} :: any)[1] or part
        local is_raised = type(of) == "table" and of.owner and change.kind == "increase"
        local lots = if is_gain or part.kind == "yield"
            then part.lots or {}
            elseif table.find({ "buy", "convert", "conversion", "award" }, part.kind) then { part.goods }
            elseif is_raised then { { what = (of :: any).what, n = true } }
            else {}
        for _, lot in lots do
            local what = lot.what
            local is_counted = what and not lot.unique and (lot.n and not what:find(" ") or what:match("^%u"))
            if
                is_counted
                and not names.find(d, what)
                and not names.class(d, what)
                and not names.value(d, what)
            then
                imply(d, if is_near_a_name(d, what) or is_declared_in_prose(d, what) then nil else what, {})
            end
        end
        return false
    end)
end

local function is_new_post(d: Draft, words: string): boolean
    local found, key = names.meaning(d, words), wording.key(words)
    local is_known = names.find(d, words) or names.class(d, words) or found.class or #found.switches > 0
    return not is_known and key == words:lower() and not table.find(NO_POSTS, key) and not d.text.confined
end

-- After a new verb, "Each dig costs 2 Gold" is its price, and sells nothing.
local function follows_a_verb(earlier: Sentence?): boolean
    local parts = earlier and earlier.meaning and earlier.meaning.parts
    return parts ~= nil and (parts[#parts].move or {} :: any).kind == "verb"
end

local function imply_status(d: Draft, words: string, is_worked_out: boolean?)
    local value = wording.titled(words)
    local switch = not names.find(d, words)
        and not names.value(d, words)
        and things.new_switch(d, {}, `{value} Status`)
    if switch then
        switch.is_worked_out = is_worked_out
        things.set_values(d, switch, { { value = `Not {value}` }, { value = value } })
    end
end

function implied.declare(d: Draft, tree: Tree, earlier: Sentence?)
    local kind, move = tree.kind, tree.move or {}
    draft.contains(tree, function(part: any)
        local to = type(part) == "table" and (part.to or part.payee)
        local added = type(part) == "table" and part.kind == "gain" and (part.who or part.of)
        local name = type(to) == "table" and to.q == "the" and to.noun
            or added and (added.q == "the" and added.noun or not added.owner and added.what)
        if name and table.find(POTS, wording.key(name)) and not names.find(d, name) then
            things.new_holder(d, { name = name }, "account")
        end
        -- "Jailed" can only be a state. "Mayor" might be an office.
        local state = type(part) == "table" and (part :: any).kind == "become" and (part :: any).what
        if
            state and (state:match("^%u%l+ed$") or state:match("^%u%l+less$") or table.find(STATES, state))
        then
            imply_status(d, state)
        end
        return false
    end)
    local doer = (kind == "permission" or kind == "appoints") and tree.who
    local post = doer and doer.q == "the" and doer.noun
    if post and post:match("^%u") and is_new_post(d, post) then
        things.new_holder(d, { name = post }, "office")
    end

    if kind == "start" then
        for _, lot in tree.lots do
            local is_signed = lot.n and (tonumber(lot.n.n) or 0) < 0
                or lot.what
                    and (wording.key(lot.what) == "score" or tree.is_figure and is_nameable(lot.what))
            if is_signed and not names.find(d, lot.what) then
                local switch = things.new_switch(d, {}, wording.titled(lot.what)) or { fields = {} } :: any
                switch.is_number, switch.fields.min = true, tree.is_figure and 0
            end
            imply(d, lot.what, { short = tree.short, is_single = lot.one }, true)
        end
    elseif kind == "sale" or kind == "costs" and not follows_a_verb(earlier) then
        imply(d, tree.bare or tree.goods.what, tree)
    elseif kind == "permission" and (move.kind == "buy" and not move.taking or move.kind == "pay") then
        local sale = move.move or move
        imply(d, if sale.kind ~= "verb" then sale.bare or sale.goods and sale.goods.what else nil, tree)
    elseif kind == "consequence" and tree.with and (tree :: any).with[1].kind == "enactment" then
        for _, clause in tree.effects do
            for _, deed in clause.does or { clause } do
                for _, lot in deed.kind == "gain" and deed.lots or {} do
                    imply(d, lot.what, tree)
                end
            end
        end
    elseif kind == "appoints" or kind == "permission" and move.kind == "appoint" then
        if not names.find(d, tree.office or move.office :: string) then
            things.new_holder(d, { name = tree.office or move.office }, "office")
        end
    elseif kind == "title" or kind == "drawn-office" then
        local post = names.find(d, tree.name) or things.new_holder(d, tree, "office")
        if post and post.kind == "post" then
            limits.reserve(d, post)
        end
    elseif kind == "status" then
        imply_status(d, tree.name, true)
    elseif kind == "period" then
        names.check_rule(d, "declare a period")
        local counter = things.new_switch(d, { whole = true }, periods.counter(tree.unit))
        if counter then
            things.set_default(d, counter, { n = 1 })
        end
    elseif kind == "one-each" or kind == "first-choice" then
        local thing = d.things[wording.key(tree.what)]
        if thing and thing.values then
            thing.is_held, thing.is_chosen = true, thing.is_chosen or kind == "first-choice"
            thing.fields.default = if thing.is_chosen then nil else thing.fields.default
        end
    elseif kind == "owners" then
        imply(d, if tree.what:match("^%u") then tree.what else nil, {})
    end
    imply_gains(d, tree)
end

return implied
