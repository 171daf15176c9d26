"""English words within a slip or two of a key or keyword of our schemas. Whoever writes one of them means it."""

_WORDS = """
    abhorred aborted absolved absorbent actuary adages adapt adapted adapts adopted ages ail alteration amassed
    amber ample analyst analysts analytic annual apter arousing ashed ask asked asset assorted ate attraction audio
    bail baked baled balls banks bared base based baser bases bashed basic basics basil basin basins bask basked
    basks bass basses basted batter batters battery bayed beacon beaks biased biases biassed bind bisected blanch
    blinking boating bode bolting bomber bone boor booting bore bossed bought breads brought brunch budge budged
    budges bull bummer bumper bused bust bypassed cage cages cake cakes calfs calks callus calms came cane canes
    cape capes caps care cares cased cases cash cashed cashes cask casks cast caste castes casts casual cause caused
    causes cave caves cease ceases cells chafes chair chapter chase chased chases chasms cheeks chicks chin chinking
    chinning chucks clam clan classed clinking clouting coal coating code cogent coincidence collusion comment
    comments compel compels compete compile compiled compiler compiles complete completer complexion complied
    complies comply compose conceit concept concert concession conclusive concussion cone conference confident
    confusion congest connect consent consents constant constrain constrains contact contacts contempt contend
    contends content contest contests context contexts continent contort contractions contradicting convene convent
    convents convert convulsion coop cope core coring costing counting county couple coupled couples court courting
    cranks crating creaks cull culls dame dapper dashed date dating deacon dearly death debuted deception decisive
    deeded deeds defected defends dejected dejection delusion derision descriptive descriptor detected detention
    devises dieted digested dimple dimpled dimples directer directest director dissected diverted divested division
    doer done donor doom doting dotting doubting dour dousing drinking drought droughts dull dumber earl earls ease
    eased eases eastern eating edger edgy edit effected ejected elected ember emerge emit emphases encumber erases
    erected escalator estates even evens exacted excavation except excepted excerpt executed execution exemption
    exert exerted exertion exerts exhort exist expect expects expedited expel expelled expels expend expended expire
    expiry export exported exports extent extinction extort extradition factual fair fall fallacy falls fame fasted
    fate fating fatten fatter feeds fell fill find flail flouting fluting foal foil footing fore form fought fouling
    fount frail franks freaks frog fronting frosting fuel fully furl fused fussed gabs gages gags gale galls gals
    game gape gas gases gashed gasp gasped gasps gassed gasses gating gave gays gaze gentries glassed goad goat gone
    gore gouging grade grassed grate grating grounded grouping grousing gull hail hales halls hares hashed hashes
    hassled hasted hastes hate hates hating haves hazes hedge heeded heeds helium hiatus hiking hind hinging hinting
    hissed hone honking hoop hooting hoses hostages hosting housing hull humbler images impale impartial impel imply
    inception incision inclusion incurs indecision inducts inking inlets inscription insults integration intent
    intents interaction invalidate invalidated inventor inventors iterative jail jolting jotting jumper kid kinda
    king kink kinking kissed lame lantern laps lapsed lashed lass lasses lasted late latter leases ledge ledges
    lesson liberation lifeline limber linking litigation locust lodger lofting lone look loom loon loot looting lop
    lore lull lumber lumbers mail malls maps mare marital martial mashed mask masked mason mass massed masses mate
    mating matter matters max media median medias member mere merger messed migration min mind mire missed mode
    moderator modicum modifier modifiers modulate mole mollified molting moor mooting mope morn mortified motivation
    mount mounting mousing mouthing move mule mull mused mussed mutilation muting mutual nail nape naps nearly neat
    needled needy nest net new newt nigh nimble nimbler nine nipple node none nose note notified noting nought
    noughts nude nuder null numb numbed numbest numbs nuts oafs oases oasis octal ode odor old one operate operation
    opting ought oust ousting outfit outing outings outlet outpost outrun outset outwit overate overrode paced paces
    packed padded pads paged pages pail pained paired palatial paled pales palled palls palmed pals pan panes panned
    pans panted parable parables paralysis pared parent pares parked parred pars parse parsec parsed parser parses
    parted particle parting partisan partizan pass passer passes past paste pasted pastel pastes pasts pate pates
    pats patted patter pattered pattering patters pause paused pauses paved paves pawed pawned paws payed pays
    peaces perception person pert phased phones phrase phrased phrases pier pimple pimples pimply pinking places
    plain planes plank plant plates platter platters play pleases plumber pluses podium poised poises poop poor pore
    portal portent porting posed poses posted posting potent potter potters pottery potting pouring pouting praised
    praises pranks precision prescription pressed process profess programs prom protect prowess pull pulsed pulses
    pursed purses pushed puss pusses puts putter putters quoting racing racks radium rafted rafting rages raging
    rail raised raking ranch ranting rants raping raps raring rasped rate rating ratting raving rayon razing reacted
    rebated rebuked rebut rebuts rebutted reception recited reckon reckoning redirected reduced reeds refined refuel
    refueled refuge refugee refuges refund refunded refuse refused refuses refuting region regress reiteration
    related rented renting repute reputed reputes reputing rerouted rerouting researcher resin respected rested
    resting resulted resumed resumptions retirement retraction reused reusing reviles revision revives rifted
    rifting rile rind rinks rioting ripple ritual rival roaming roaring roast roasting robbing robes robing robot
    robots robs robuster rocking rode role rolling romping roofing rooking rooming roost roosting rooting roping
    rotating rotting roughing rouging rounding rouse rousing rout routed routeing routine routines routs rowing
    rubber rude rue ruing ruler ruling rummer rumple rune ruse rust rusting rutting sades safes sagas sage sager
    sages sagest sags sail sales salivate salivated same sames sample sampled sampler samples saps savages saves
    scales scare scares scaring scope scoping score scorer scorn scorning scouring scouting search season seasoning
    seasonings seasons seats sec security seeded seeds seep seeps sentries serenity seventy severely severing shades
    shakes shames shapes shares shaves shining shinning shirking shore shoring shouting shrinking sickle sideline
    sidle sieges sigh simile similes simpler simplest simplex simply singes single sinking sizzle skates slakes
    slates slats slaves slinking slope slumber smile snags snakes snares snore snoring snouts sodium somber sore
    sorting sought souping souring spaces spades spares spatial spats spatter spatters speck sped spew spore
    spouting sprouting stables stabs stacks staffs stages stagger staggers stags stains stairs stake staked stakes
    stale staled staler stales stalest stalks stalls stamps stances stands staple staples stare stared stares stars
    starts starves state stated stater states static stats statues stature statures status statute statutes stave
    staved staves stayed stays steep steeps stem stems stew stews stinking stokes stoles stones stop stops store
    stores storing stoves stratum stratums struts styles stylus sued summer supple surges swats swore synthesized
    synthesizers synthesizes synthetics tabus tack tags tail tainting taken takes tales talk tame tames tank tanking
    tanks tape tapes taps tasked tassel tasted taught taxes teases tedium temple text thanking theses thigh thinning
    though through ticking tie tied ties tiger timber timer tinging tinkling tinning tinting tirade tire tolerate
    tone tool tooting tore tossed toting totting tough toughs touring touting trace traction trader treason trial
    tribal tricking trivia trotting trough troughs trouping trunking tumbler tusk twinging twining twinkling
    twinning unexpected unfounded unmodified usages user validity variation vase vases vent verge voting wages wail
    walls washed wasted weapon wedge weeded weeds weighed whales whining whisking width wind winking wish wit witch
    wits woken wore wreaks wrought yanks yaps yearly yessed zone
"""
LOOKALIKES = frozenset(_WORDS.split())
