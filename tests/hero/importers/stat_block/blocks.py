"""Stat blocks in the layouts that books and forums use."""

SIXTH = """\
Captain Ysolde
Val Char Cost Roll Notes
18 STR 8 13- Lift 300 kg; 3½d6 HTH damage [2]
17 DEX 14 12-
15 CON 5 12-
13 INT 3 12- PER Roll 12-
11 EGO 1 11-
16 PRE 6 12- PRE Attack: 3d6

7 OCV 20
6 DCV 15
3 OMCV 0
3 DMCV 0
4 SPD 20 Phases: 3, 6, 9, 12

6 PD 4 Total: 10 PD (4 rPD)
5 ED 3 Total: 9 ED (4 rED)
7 REC 3
35 END 3
12 BODY 2
32 STUN 6 Total Characteristics Cost: 113

Movement: Running: 14m
Leaping: 4m

Cost Powers END
15 Sabre: HKA 1d6+1 (1½d6 w/STR), Armor Piercing (+¼), Reduced Endurance (0 END; +½) (35
Active Points); OAF (-1), STR Minimum 11 (-½) 0
12 Pistol: RKA 1 1/2d6, +1 Increased STUN Multiplier (+¼); OAF (-1), 2 Charges (-1½) [2]
30 Witchfire: Blast 6d6 (vs. ED) 3
8 Buff Coat: Resistant Protection (4 PD/4 ED); OIF (-½) 0
2 Quick: Running +2m (14m total) 1
10 Dazzle: Sight Group Flash 2d6 1
Martial Arts: Fencing
Maneuver OCV DCV Notes
4 Parry +2 +2 Block, Abort
5 Lunge +1 -2 8½d6 Strike
4 Martial Dodge — +5 Dodge All Attacks, Abort
4 Froissement -1 +1 Disarm, 33 STR to Disarm roll
4 +1 Damage Class (already added in)
1 Use Art with Blades

Talents
3 Lightning Reflexes (+3 DEX to act first with All Actions)

Skills
6 +2 with Blades
8 +1 HTH
5 Feint 13-
3 Breakfall 12-
2 KS: Fencing Schools 11-

Total Powers & Skills Cost: 126
Total Cost: 239

175 Matching Complications (50)
10 Hunted: the Admiralty 8-
15 Susceptibility: to salt, 2d6 damage
Background/History: She once took 3d6 HKA from a shark.
"""

FIFTH = """\
Name: Granite
Val\tChar\tCost\tRoll\tNotes
20/40\tSTR\t10\t13-/17-\tLift 6400 kg; 8d6 [4]
14\tDEX\t12\t12-\tOCV: 5/DCV: 5
23\tCON\t26\t14-
14\tBODY\t8\t12-
8\tINT\t-2\t11-\tPER Roll 11-
10\tEGO\t0\t11-\tECV: 3
20\tPRE\t10\t13-\tPRE Attack: 4d6
6\tCOM\t-2\t10-
12\tPD\t8\t\tTotal: 12/20 PD (0/8 rPD)
10\tED\t5\t\tTotal: 10/16 ED (0/6 rED)
3\tSPD\t6\t\tPhases: 4, 8, 12
9\tREC\t0
46\tEND\t0
40\tSTUN\t4\t\tTotal Characteristics Cost: 85
Movement: Running: 7”/14”
Cost\tPowers\tEND
21\tStone Skin: Armor (8 PD/6 ED)\t0
30\tStony: Physical Damage Reduction, Resistant, 50%\t0
8\tHeavy: Knockback Resistance -4”\t0
40\tRocks: Multipower, 40-point reserve
4u\t1) Hurled Rock: Energy Blast 8d6 (physical)\t4
2u\t2) Rock Wall: Physical Damage Reduction, Resistant, 75%\t0
4\tChop: 1/2 Phase, -2 OCV, +0 DCV, HKA ½d6 (1d6+1 w/STR)
"""

COMPACT = (
    "Gate Guard: STR 13, DEX 12, CON 12, INT 10, EGO 9, PRE 11, OCV 4, DCV 5, SPD 3, PD 4, ED 3, REC 5, END 25, "
    "BODY 11, STUN 24. Spear 1½d6 HKA, STR Min 10; Chainmail (6 PD/6 ED); Feint 12-, +1 OCV with Spear, Martial Block"
)

SUPER = """\
Lodestar
Val Char Cost Roll Notes
15/35 STR 5 12-/16- Lift 3200 kg; 7d6 [3]
20 DEX 20 13-
23 CON 13 14-
13 INT 3 12- PER Roll 12-
18 EGO 8 13-
20 PRE 10 13- PRE Attack: 4d6
8 OCV 25
7 DCV 20
6 OMCV 9
5 DMCV 6
5 SPD 30 Phases: 3, 5, 8, 10, 12
6/10 PD 4 Total: 22 PD (12 rPD)
8/12 ED 6 Total: 22 ED (10 rED)
10 REC 6
50 END 6
12 BODY 2
40 STUN 10

Movement: Running: 12m
Flight: 30m

Cost Powers END
60 Starlight: Multipower, 60-point reserve; all slots OAF (-1)
6f 1) Flare: Blast 8d6, Area Of Effect (8m Radius Selective; +¾) 6
12v 2) Volley: Blast 6d6, Autofire (5 shots; +½), Penetrating (+½) 6
6f 3) Glare: Sight and Hearing Groups Flash 11d6 6
6f 4) Cage: Entangle 5d6, 7 PD/5 ED, Takes No Damage From Attacks (+½) 6
6f 5) Wither: Drain STR and DEX 3d6, Expanded Effect (two Characteristics simultaneously; +½),
Delayed Return Rate (points return at the rate of 5 per Minute; +1) 6
3f 6) Starflight: Flight 30m 3
4f 7) Wall: Barrier 10 PD/8 ED, 6 BODY (up to 8m long, 3m tall, ½m thick) 4
24 Halo: Resistant Protection (12 PD/10 ED); Costs Endurance (-½) 3
30 Dread: Mental Blast 6d6 (60 Active Points); Requires A Roll (11- roll; Jammed; -1), Gestures (-¼) 6
20 Last Light: RKA 2d6, Armor Piercing (x2; +½), Sticky (+½); 2 clips of 4 Charges (-¾) [4]
45 Sunburst: Blast 4d6 plus Sight Group Flash 3d6 4
16 Mending: Regeneration (2 BODY per Minute) 0
16 Neutron Form: Density Increase (1,600 kg mass, +20 STR, +4 PD/ED, -8m KB) 2
40 Ghost: Desolidification (affected by gravity) 4
30 Pull: Telekinesis (20 STR) 3
20 Eclipse: Darkness to Sight Group 4m radius 2
20 Unmoved: Damage Negation (-3 DCs Physical, -1 DCs Energy) 0
8 Calm: Mental Defense (8 points) 0
5 Steady: Power Defense (5 points) 0
5 Visor: Sight Group Flash Defense (5 points) 0
20 Blink: Teleportation 20m 2

Talents
12 Weaponmaster: +1d6 (Last Light)

Skills
3 Breakfall 13-

75 Matching Complications
20 Vulnerability: 2 x STUN from Cold or Darkness attacks (Common)
10 Hunted: the Observatory 8-
"""

SUPER_FIFTH = """\
Gale
STR 15 DEX 20 CON 20 BODY 10 INT 10 EGO 14 PRE 15 COM 12 PD 6 ED 6 SPD 5 REC 7 END 40 STUN 28
Cost Powers END
15 Winds: Elemental Control, 30-point powers
15 1) Shell: Force Field (10 PD/10 ED) 2
30 2) Squall: Energy Blast 6d6 (physical), Area Of Effect (3" Radius; +1); Activation Roll 14- (-½) 6
30 3) Thunder: Energy Blast 8d6, Explosion (+½) 6
20 Stifle: Energy Blast 2d6, NND (defense is not breathing; +1), Continuous (+1) 3
10 Sparks: Energy Blast 2d6, Continuous (+1), Damage Shield (+½) 2
7 Second Wind: Healing 1d6 (Regeneration; 1 BODY per Turn), Reduced Endurance (0 END; +½), Persistent (+½);
Extra Time (1 Turn; -1¼), Self Only (-½) 0
20 Battery: Endurance Reserve (100 END, 10 REC) 0
"""
