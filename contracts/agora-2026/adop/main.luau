--!strict
contract {
    title = "Personnel",
    interface = 1,
    summary = "The offices, who holds them or stands in, and how complex they are.",
    needs = { "registrar" },
    concerns = {
        "deputise|deputize|deputising|deputizing|deputisation|deputization|deputy",
        "resign|resigning|vacate|impeach|appoint|succumb",
        "step|stepping down",
        "no confidence",
    },
    stands_for = "offices",
}

require("./offices")
require("./holding")
require("./vacations")
require("./duties")
require("./authority")
require("./deputising")
require("./cabinet")
require("./petitions")
require("./report")
