--!strict
-- The wordings of rule changes, as instructions. A game says how its rules are named, and what each change does.
--
-- This runs again for every act. Constants in `{}` cost nothing then, but the rest is far quicker joined by `..`.

export type Edit = { operation: string, new: string?, quoted: string?, which: string? }

export type Ruleset = {
    -- A pattern for the thing changed, which fits only what is surely meant as one.
    target: string,
    -- One that may fit any words. It is used where the rest of the sentence can only be a rule change.
    loose_target: string?,
    -- Patterns for what an enactment may say of the rule besides its title and power, before and after "rule".
    adjective: string?,
    detail: string?,
    -- Whole patterns of repeal, for the game's own ways to name a rule or several.
    repeals: { string },
    -- The clauses of the game's text, for receipts.
    enacting_clause: string?,
    changing_clause: string?,

    -- `said` has `text`, and any `power`.
    enact: (instrument: Holder, said: Said, title: string?) -> (),
    -- In these, `said` has the slots of the target.
    amend: (instrument: Holder, said: Said, edit: Edit) -> (),
    retitle: (instrument: Holder, said: Said, title: string) -> (),
    repeal: (instrument: Holder, said: Said) -> (),
}

local TITLED = "(titled|entitled|called|named)"
local POWER = "power [of|=] <power: decimal>"
local TITLE_OR_POWER =
    `{TITLED} <title: name>|[with] [the] title [of|it] <title: name>|[with|of|at|having] [a] {POWER}`
local READING = "[and] [with|having] [the following|this] [text [of]|body|wording]"
    .. " [reading|to read|saying|(that|which) (reads|says)] [as follows] <text: text>"

local FOLLOWING =
    "[the following|this] [new] [text|words|word|phrase|sentence|sentences|paragraph|paragraphs|clause|section|line]"
local OLD = `[[the] <which: instance> [instance|instances|occurrence|occurrences] [of]] {FOLLOWING} [reading] <old: text>`
    .. " [(wherever|everywhere) it (appears|occurs)|throughout]"
local NEW = `{FOLLOWING} <new: text>`
local REPLACING = `{OLD} (with|by|to) [read] {NEW}`
local WHOLE = "[its|the] [entire|whole|full|existing|current] (text|body|contents)"
local IN_FULL = "[in (full|its entirety)]"
local END = "(at|to) (the|its) end [of (it|its text|the text|the rule|the contract)]"
local TO_END = "(to|at) [the end of] [the text of]"
local START = "(at|to) (the|its) (start|beginning) [of (it|its text|the text|the rule|the contract)]"
local ADDED = `[a] {FOLLOWING} [reading]`
local PARAGRAPH = "[as a [new] [final|last|first] paragraph]"
local INSERTING = "(by (inserting|adding|appending)|to (insert|add))"

local REPEAL = "(repeal|delete|abolish|rescind)"
-- A rule by its number, with any title as a reminder.
local NUMBERED = `<rule: rule> [[{TITLED}] <reminder: text>]`

local rule_changes = { TITLED = TITLED, REPEAL = REPEAL, NUMBERED = NUMBERED }

-- The start of "Amend Rule 1 by ...".
function rule_changes.amend(target: string): string
    return "(amend|change|modify|edit) [the text of] " .. target
end

local function declare_enacting(ruleset: Ruleset)
    local ADJECTIVE = ruleset.adjective or ""
    local NEW_RULE = `(enact|create|add|establish) [the following|this] [new] [{POWER}] `
        .. ADJECTIVE
        .. " rule"
    local DETAIL = `[[and] ({TITLE_OR_POWER}`
        .. (if ruleset.detail then "|" .. ruleset.detail else "")
        .. ")]"
    local DETAILS = DETAIL .. " " .. DETAIL
    instruction {
        name = "enact",
        clause = ruleset.enacting_clause,
        help = "Make a new rule.",
        example = 'Enact a new rule titled "Tea" with the text: {{ Tea is at five. }}',
        says = {
            NEW_RULE .. " [<quoted: text>] " .. DETAILS .. ` {READING}`,
            NEW_RULE .. " " .. DETAIL .. ` {READING} ` .. DETAILS,
            "(enact|create) [new] rule <number: number> [<quoted: text>] " .. DETAILS .. ` {READING}`,
        },
        act = function(instrument, said)
            ruleset.enact(instrument, said, said.title or said.quoted)
        end,
    }
end

local function declare_amending(ruleset: Ruleset)
    local IT, ANY = ruleset.target, ruleset.loose_target or ruleset.target
    local AMEND = rule_changes.amend(ANY)

    local function amending(name: string, operation: string, help: string, example: string, says: { string })
        instruction {
            name = name,
            clause = ruleset.changing_clause,
            help = help,
            example = example,
            says = says,
            act = function(instrument, said)
                -- A clause keeps its first reading, whose slots an older version of these patterns may have named.
                if operation ~= "delete" and not said.new then
                    hold("it was read by older code; restate it")
                end
                local edit: Edit =
                    { operation = operation, new = said.new, quoted = said.old, which = said.which }
                ruleset.amend(instrument, said, edit)
            end,
        }
    end

    words {
        name = "instance",
        values = { "each", "first", "second", "third", "last" },
        aliases = { every = "each", all = "each", both = "each", final = "last" },
    }

    amending("rewrite", "replace", "Replace a whole text.", "Amend Rule 101 to read: {{ Tea is at six. }}", {
        "(amend|change|modify|edit|reword|rewrite) [the text of] ("
            .. ANY
            .. "|"
            .. IT
            .. ` {IN_FULL}) (to read|so that it reads|to say) {IN_FULL} [as follows] <new: text>`,
        AMEND .. ` by (replacing|changing|setting) ({WHOLE}|it) {IN_FULL} (with|to|by) [read] {NEW}`,
        `(replace {WHOLE} of `
            .. ANY
            .. `|(change|set|amend) {WHOLE} of `
            .. IT
            .. `) {IN_FULL} (with|to|by) [read] [as follows] {NEW}`,
        "(replace|change|set|amend) " .. IT .. `'s [entire|whole] text (with|to) [read] {NEW}`,
        "(replace|rewrite) " .. IT .. ` {IN_FULL} (with|as|to read) [follows|as follows] {NEW}`,
    })

    amending(
        "replace",
        "replace",
        "Replace quoted words.",
        'Amend Rule 101 by replacing "five" with "six".',
        {
            AMEND .. ` (by (replacing|changing)|to (replace|change)) {REPLACING}`,
            `(replace|change) {REPLACING} in [the text of] ` .. ANY,
            `(replace|change) {OLD} in [the text of] ` .. IT .. ` (with|by|to) {NEW}`,
            "in " .. ANY .. ` replace {REPLACING}`,
        }
    )

    amending("delete", "delete", "Delete quoted words.", 'Amend Rule 101 by deleting "at five".', {
        AMEND .. ` (by (deleting|removing|striking)|to (delete|remove|strike)) [out] {OLD}`,
        `(delete|remove|strike) [out] {OLD} (from|in) [the text of] ` .. IT,
    })

    amending("append", "append", "Add a last paragraph.", 'Amend Rule 101 by appending "Bring biscuits."', {
        AMEND
            .. ` (by (appending|adding)|to (append|add)) [to (it|its text)|{END}] {ADDED} [to (it|its text)|{END}] {PARAGRAPH} <new: text>`,
        AMEND
            .. ` (by (appending|adding|inserting)|to (append|add)) {ADDED} <new: text> (to (it|its text)|{END}) {PARAGRAPH}`,
        `append {ADDED} <new: text> {TO_END} ` .. ANY .. ` {PARAGRAPH}`,
        `append [{ADDED}] {TO_END} ` .. ANY .. " <new: text>",
        `add {ADDED} <new: text> {TO_END} ` .. IT .. ` {PARAGRAPH}`,
        `(append|add) [{ADDED}] {TO_END} ` .. IT .. ` {ADDED} {PARAGRAPH} <new: text>`,
    })

    amending("prepend", "prepend", "Add a first paragraph.", 'Amend Rule 101 by prepending "Attention!"', {
        AMEND .. ` by (prepending {ADDED}|(adding|inserting) ({START} {ADDED}|{ADDED} {START})) <new: text>`,
        AMEND .. ` by (adding|inserting) {ADDED} <new: text> {START}`,
        `prepend {ADDED} (<new: text> to ` .. ANY .. "|to " .. ANY .. ` {ADDED} <new: text>)`,
    })

    for _, side in { "after", "before" } do
        local name, PLACE = "insert " .. side, "[immediately|directly|just] " .. side .. ` {OLD}`
        amending(
            name,
            name,
            "Insert words " .. side .. " quoted ones.",
            'Amend Rule 101 by inserting "green" ' .. side .. ' "tea".',
            {
                AMEND .. ` {INSERTING} {NEW} ` .. PLACE,
                AMEND .. ` {INSERTING} [the following] ` .. PLACE .. ` {NEW}`,
                `(insert|add) {NEW} ` .. PLACE .. " in " .. IT,
            }
        )
    end
end

local function declare_retitling(ruleset: Ruleset)
    local IT, ANY = ruleset.target, ruleset.loose_target or ruleset.target
    local AMEND = rule_changes.amend(ANY)
    instruction {
        name = "retitle",
        clause = ruleset.changing_clause,
        help = "Give a rule a new title.",
        example = 'Retitle Rule 101 to "First".',
        says = {
            "(retitle|rename|re-title) " .. ANY .. " (to|as) <title: name>",
            "(retitle|rename|re-title) <rule: rule> <quoted: text>",
            "(change the title of "
                .. ANY
                .. "|(change|set|amend|replace) the (title|name) of "
                .. IT
                .. ") (to|with) [read] <title: name>",
            AMEND
                .. " by ((changing|setting) its (title|name) to|(retitling|renaming) it [to|as]) <title: name>",
        },
        act = function(instrument, said)
            ruleset.retitle(instrument, said, said.title or said.quoted)
        end,
    }
end

local function declare_repealing(ruleset: Ruleset)
    instruction {
        name = "repeal",
        clause = ruleset.changing_clause,
        help = "End a rule. Assets that bear its number go with it.",
        example = "Repeal Rule 102.",
        says = { `{REPEAL} ({NUMBERED}|[the] rule [{TITLED}] <titled: text>)`, table.unpack(ruleset.repeals) },
        act = ruleset.repeal,
    }
end

-- Call it at the top level of a file, in a contract that declares the class "rule".
function rule_changes.declare(ruleset: Ruleset)
    declare_enacting(ruleset)
    declare_amending(ruleset)
    declare_retitling(ruleset)
    declare_repealing(ruleset)
end

return rule_changes
