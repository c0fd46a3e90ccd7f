--!strict
-- Clauses 3 to 5: leaving an office, being put out of one, and being appointed.

local offices = require("./offices")
local tabled = require("lib/tabled")

local EACH, ONE = offices.EACH, offices.ONE

-- Who has most recently won, and whether the Prime Minister has yet to appoint one of them.
switch { name = "Laureled", type = "list of person" }
switch { name = "Laurels Won", type = "time", internal = true }
switch { name = "Speaker Owed", type = "time", internal = true }

local function check_holds(player: Holder, office: Holder)
    check(office.Holder == player or offices.is_unknown(office), `{player} is not the {office}`)
end

-- The office that a resignation means.
local function resigned(player: Holder, office: Holder?): Holder
    local meant = office or offices.only_one(player)
    check_holds(player, meant)
    offices.check_voluntary(meant)
    return meant
end

local RESIGN = "(resign [as|from]|(step down|stand down|retire) (as|from))"

action {
    name = "resign",
    clause = "3",
    help = "Give up an office.",
    example = "I resign as Promotor.",
    says = {
        `{RESIGN} {EACH}`,
        `(relinquish|give up|quit [as]) {EACH}`,
        `{RESIGN} (my|the) (office|post|position|role) (as|of) <office: each office>`,
        `{RESIGN} the <office: office> (office|post|position|role)`,
        "resign [[from] my (office|post|position)]",
    },
    act = function(player, said)
        offices.vacate(resigned(player, said.office))
    end,
}

action {
    name = "resign all",
    clause = "3",
    help = "Give up every office that you can.",
    example = "I resign all my offices.",
    says = { `{RESIGN} ((all|both) [of] [my]|each of my|every|my) (offices|positions) [[that] i hold]` },
    act = function(player)
        local count = 0
        for _, office in offices.held_by(player) do
            if office["Filled By"] ~= "Imposition" then
                offices.vacate(office)
                count += 1
            end
        end
        check(count > 0, `{player} holds no office that can be resigned`)
    end,
}

local SUCCEEDING = "(as|to be) my (successor|replacement)|to (it|the office|succeed me)|in my place"
    .. "|(to become|to be|as) (the|its) [new] holder [of (it|the office|that office)]"

action {
    name = "hand over",
    clause = "3",
    help = "With 3 support, resign an office to which you were elected in favour of one of the supporters.",
    example = "I intend, with 3 support, to resign as Promotor, appointing Bo.",
    says = {
        `{RESIGN} {ONE} ([while] appointing|and appoint|in favour of|in favor of) <heir: person> [{SUCCEEDING}]`,
        `hand [over] {ONE} [over] to <heir: person>`,
    },
    dependent = { { method = "support", n = 3 } },
    act = function(player, said)
        local office = resigned(player, said.office)
        check(
            not office.Interim or office["Filled By"] ~= "Election" or offices.is_followed("adop"),
            `{player} is an interim holder, and so cannot appoint a successor`
        )
        check(table.find(said.supporters, said.heir), `{said.heir} is not one of the supporters`)
        offices.install(office, said.heir)
    end,
}

local function is_no_confidence(office: Holder, method: string?): boolean
    return office.name == "Prime Minister" and method == "consent"
end

local function unseat(office: Holder, method: string?)
    if is_no_confidence(office, method) then
        local mail = message()
        check(
            mail and mail.subject:find("MOTION OF NO CONFIDENCE", 1, true),
            'the subject of this message must have the words "MOTION OF NO CONFIDENCE"'
        )
    elseif office.name ~= "Distributor" then
        offices.check_voluntary(office)
    end
    offices.vacate(office)
end

local function ways_to_vacate(actor: Holder, said: Said): { Way }?
    local office = said.office or said.holder
    if office.name == "Distributor" then
        return { { method = "objection" } }
    end
    local ways: { Way } = { { method = "objection", n = 2 } }
    if office.name == "Prime Minister" then
        table.insert(ways, { method = "consent" } :: Way)
    end
    return if office.Holder == actor then nil else ways
end

action {
    name = "vacate",
    clause = "4",
    help = "Without 2 objections, leave an office vacant. For the Prime Minister, Agoran Consent will do.",
    example = "I intend, without 2 objections, to make the office of Promotor vacant.",
    says = {
        `(make|declare|render) {EACH} vacant`,
        `cause {EACH} to (become|be) vacant`,
        `vacate {EACH}`,
        `(remove|dismiss|oust) <former: person> (as|from) {ONE}`,
    },
    by = "player",
    dependent = ways_to_vacate,
    act = function(_, said)
        if said.former then
            check_holds(said.former, said.office)
        end
        unseat(said.office, said.method)
    end,
}

action {
    name = "move no confidence",
    clause = "4",
    help = 'With Agoran Consent, unseat the Prime Minister. Do it under the subject "MOTION OF NO CONFIDENCE".',
    example = "I intend, with Agoran Consent, to pass a Motion of No Confidence.",
    says = { "(pass|make|file|move|carry) [a] motion of no confidence [(in|against) the prime minister]" },
    by = "player",
    dependent = { { method = "consent" } },
    act = function()
        unseat(named("Prime Minister"), "consent")
    end,
}

action {
    name = "demand resignation",
    clause = "4",
    help = "With notice, vacate every office of a player who holds two that are incompatible.",
    example = "I intend, with notice, to Demand Resignation from Bo.",
    says = { "demand [the] resignation (from|of) <who: person>", "demand <who: person>'s resignation" },
    by = "player",
    dependent = { { method = "notice" } },
    act = function(_, said)
        tabled.check_notice(said, 4)
        local held, is_overpowered = offices.held_by(said.who), false
        for _, office in held do
            is_overpowered = is_overpowered or offices.clash(office, said.who) ~= nil
        end
        check(is_overpowered, `{said.who} is not Overpowered`)
        for _, office in held do
            offices.vacate(office)
        end
    end,
}

on {
    name = "laurels",
    event = "won",
    run = function(won)
        local laureled = if this()["Laurels Won"] == now() then this().Laureled or {} else {}
        if not table.find(laureled, won.winner) then
            table.insert(laureled, won.winner)
        end
        this().Laureled, this()["Laurels Won"], this()["Speaker Owed"] = laureled, now(), now()
    end,
}

-- A Laureled Prime Minister keeps the power for the message in which e resigns.
local function is_premier(player: Holder): boolean
    local office = named("Prime Minister")
    return office.Holder == player
        or offices.is_unknown(office)
        or entry(office, "Left", player) == now() and table.find(this().Laureled or {}, player) ~= nil
end

local function appoint_speaker(actor: Holder, office: Holder, player: Holder, method: string?)
    local laureled = this().Laureled or {}
    if method == "support" then
        local since = office["Held Since"]
        check(office.Holder ~= player, `{player} is already the Speaker`)
        check(
            offices.is_unknown(office) or office.Holder and now() >= since + 90 * DAY,
            "the Speaker is replaced with support only after 90 days in office"
        )
    else
        if not is_premier(actor) then
            call("adop.exercise", "Prime Minister", actor)
        end
        -- Not every way to win is one that the daemon keeps.
        if not table.find(laureled, player) or office.Holder and not this()["Speaker Owed"] then
            say(
                `The daemon has seen no new win by {player}, and takes the Prime Minister's word that e is Laureled.`
            )
        end
        this()["Speaker Owed"] = nil
    end
    offices.install(office, player)
end

-- With any office in its place, "I make no promises" would be an act.
words { name = "imposed office", values = { "Speaker", "Distributor" } }

local APPOINTING = {
    `(appoint|install) <value: person> [as|to|to be|in|into] [the new] {ONE}`,
    `make <value: person> the (new|holder of) {ONE}`,
}

action {
    name = "appoint",
    clause = "5",
    help = "As the Prime Minister, make a winner the Speaker. Anyone can replace a Speaker of 90 days with support.",
    example = "I appoint Bo to the office of Speaker.",
    says = {
        "@flip Holder of office",
        "make <value: person> [as] <holder: imposed office>",
        `(become|take over as|(assume|take [up]) the {offices.POST}) <office: office>`,
        table.unpack(APPOINTING),
    },
    by = "player",
    dependent = function(actor: Holder, said: Said): { Way }?
        local office = said.office or said.holder
        if said.switch and not said.value or office.name == "Distributor" then
            return ways_to_vacate(actor, said)
        elseif office.name ~= "Speaker" then
            return nil
        end
        local ways: { Way } = { { method = "support" } }
        if is_premier(actor) or call("adop.may_exercise", "Prime Minister", actor) then
            table.insert(ways, { method = "announcement" } :: Way)
        end
        return ways
    end,
    act = function(actor, said)
        local office, player = said.office or said.holder, said.value or actor
        if said.switch and not said.value then
            unseat(office, said.method)
        elseif office.name == "Speaker" then
            appoint_speaker(actor, office, player, said.method)
        else
            check(
                office.name == "Distributor",
                `{office} is filled by {office["Filled By"]:lower()} or by deputising, and not by appointment`
            )
            offices.install(office, player)
        end
    end,
}

action {
    name = "decline the speakership",
    clause = "5",
    help = "As the Prime Minister and the only Laureled player, appoint no Speaker.",
    example = "I decline to take the office of Speaker.",
    says = { `decline [to (take|become)] [the {offices.POST}] speaker` },
    act = function(player)
        local laureled = this().Laureled or {}
        check(is_premier(player), `{player} is not the Prime Minister`)
        check(#laureled == 1 and laureled[1] == player, `{player} is not the only Laureled player`)
        this()["Speaker Owed"] = nil
        say("No Speaker need be appointed.")
    end,
}

on {
    name = "a speaker due",
    event = "due asked",
    run = function(): { Due }
        local since = this()["Speaker Owed"]
        return {
            since
                and call("adop.due", "Prime Minister", "appoint a Laureled player as Speaker", since + WEEK),
        }
    end,
}

action {
    name = "set complexity",
    clause = "1",
    help = "As the ADoP, change an office's Complexity with 2 Agoran Consent.",
    example = "I intend, with 2 Agoran Consent, to flip the Complexity of the Notary to 2.",
    says = {
        "@flip Complexity of office",
        `(raise|lower|increase|decrease|reduce) the complexity of {ONE} to <value: number>`,
    },
    dependent = { { method = "consent", n = 2 } },
    act = function(actor, said)
        call("adop.exercise", "ADoP", actor)
        local office = said.office or said.holder
        office.Complexity = said.value
    end,
}

instruction {
    name = "appoint by proposal",
    clause = "5",
    help = "Put a player in an office, or take em out of it.",
    example = "Make Bo the Promotor.",
    says = {
        `(remove|dismiss|oust) <former: person> (as|from) {ONE}`,
        `(make {ONE} vacant|vacate {ONE})`,
        `make <value: person> {ONE}`,
        `^<value: person> (becomes|is made|is [hereby|now]|is [hereby] installed (as|in|into)) [the holder of] {ONE}`,
        table.unpack(APPOINTING),
    },
    act = function(instrument, said)
        check(not is(instrument, "contract"), `{instrument} has no power over offices`)
        if said.value then
            offices.install(said.office, said.value)
        else
            check_holds(said.former or said.office.Holder, said.office)
            offices.vacate(said.office)
        end
    end,
}

return {}
