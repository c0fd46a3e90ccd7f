--!strict
-- What players may do beyond a text's running sentences.

local draft = require("./draft")
local names = require("./names")
local wording = require("./wording")

type Draft = draft.Draft

local leeway = {}

local SYNONYMS: { [string]: { string } } = {
    give = { "transfer", "pay", "send" },
    transfer = { "give", "pay", "send" },
    destroy = { "burn", "discard" },
    buy = { "purchase" },
    purchase = { "buy" },
    change = { "flip", "set" },
    flip = { "change", "set" },
}

-- An act that prose may allow is held for the officer, whether or not the game knows its verb.
function leeway.hold_for(d: Draft, sentence: Sentence)
    local reason =
        `{d.text.holder} may allow it, in a sentence that the daemon does not run: "{sentence.text:sub(1, 200)}"`
    for _, found in sentence.cues do
        local word = found.allows and found.allows:lower()
        if not word or not word:match("^%a+$") then
            continue
        end
        local is_known = found.known or #names.verbs(d, word) > 0
        for _, verb in d.verbs do
            is_known = is_known or table.find(verb.words, word) ~= nil
        end
        if not is_known then
            local says = { `{word} [<rest: {if found.talk then "name" else "words"}>]` }
            local fields = {
                name = `{word}, in prose`,
                says = says,
                unlisted = true,
                payment = "optional",
                does = { { "hold", reason } },
            }
            table.insert(d.verbs, { fields = draft.declare(d, "action", fields), words = { word } })
        elseif not d.text.confined then
            local has_verb: { Formula }, has_noun: { Formula } = { "or" }, { "or" }
            for _, same in { word, table.unpack(SYNONYMS[word] or {}) } do
                table.insert(has_verb, { "mentions", "$phrase", same })
            end
            for noun in sentence.text:gmatch("%u%l%l+") do
                table.insert(
                    has_noun,
                    if names.find(d, noun :: any)
                        then { "mentions", "$phrase", wording.singular(noun :: any) }
                        else nil
                )
            end
            local applies = { "and", has_verb, if #has_noun > 1 then has_noun else true }
            draft.declare(d, "on", {
                event = "refused",
                applies = applies,
                does = { { "hold", { "text", "$reason", `; but {reason}` } } },
            })
        end
    end
end

-- A game with no contract for assets in general lets players give away those that its rules declare.
function leeway.let_transfer(d: Draft)
    local families: { string } = {}
    for _, made in d.made do
        if made[1] == "asset" and not made[2].fixed then
            table.insert(families, made[2].name :: string)
        end
    end
    if #families == 0 or installed("assets") then
        return
    end
    local owners = { "list", "$from", { "all", "lot", "$what", "$lot.owner" } }
    local others = { "those", "owner", owners, { "and", "$owner", { "not", { "=", "$owner", "$actor" } } } }
    local hand_over = {
        "do",
        { "emit", "moving", { from = "$actor", to = "$to", asset = "$held.asset", count = "$held.count" } },
        { "transfer", "$actor", "$to", "$held.asset", "$held.count" },
    }
    draft.declare(d, "action", {
        name = "transfer",
        says = { `@transfer {table.concat(families, "|")}` },
        tags = { "@transfer" },
        help = `Give away your {wording.listed(families, "or")}.`,
        example = `I give Bo 1 {families[1]}.`,
        requires = {
            {
                that = { "=", { "size", others }, 0 },
                otherwise = "a player can give away only eir own assets",
            },
            {
                that = { "not", { "=", "$to", "$actor" } },
                otherwise = "nobody can transfer assets to emself",
            },
        },
        does = { { "each", "held", { "settle", "$actor", "$what" }, hand_over } },
    })
end

return leeway
