"""Plays the scenes as a first visitor would."""
import math

from visit import CALM, CURIOUS, DRAWN_WALL, PLAYER, Visit

TORCH = (0xFF, 0x8A, 0x3D)


class Game(Visit):
    def test_a_capture_is_announced_and_a_fresh_try_follows(self) -> None:
        self.begin("scene=stealth")
        with self.user.holding_key("d"):
            self.user.repeat("#step", 130)
        self.step_until("#verdict", "Caught! A guard saw you in the torchlight")
        self.assertGreater(self.user.read("#verdict", "clientHeight"), 40)
        self.shoot("caught")
        self.user.repeat("#step", 48 * 60)
        self.assertEqual(self.user.text("#verdict"), "")
        self.assertEqual(self.figure("caught"), 1)

    def test_the_goal_follows_the_loot_and_a_win_is_announced(self) -> None:
        self.begin("scene=stealth")
        self.assertIn("carry it back to the exit", self.user.text("#headline"))
        self.user.click("#autopilot")
        self.step_until("#headline", "You have the loot")
        self.user.repeat("#step", 240)
        self.shoot("carrying")
        self.step_until("#verdict", "You win")
        self.shoot("win")

    def test_the_legend_explains_the_props_and_no_torch_looks_curious(self) -> None:
        self.begin("scene=stealth")
        for word in ("torch", "light", "camera", "meter", "loot", "exit"):
            self.assertIn(word, self.user.text("#legend"))
        self.assertEqual(len(self.user.find(TORCH)), 4)
        self.assertEqual(self.user.find(CURIOUS), [])

    def test_the_headline_matches_the_tool_in_hand(self) -> None:
        self.user.open(self.address)
        self.assertIn("Drag to draw a wall", self.user.text("#headline"))
        # After a flick, Chromium would take the next tap as stopping it.
        self.user.swipe(self.user.on_stage((800, 200)), self.user.on_stage((900, 350)))
        self.assertTrue(self.user.find(DRAWN_WALL))
        self.assertTrue(self.user.read("#autopilot", "checked"))
        for control in ("#tool-remove", "#tool-order", "#tool-draw", "#scene-stealth"):
            self.user.click(control)
            self.assertEqual("draw a wall" in self.user.text("#headline").lower(),
                             control == "#tool-draw")

    def test_a_wall_on_the_upper_floor_is_refused(self) -> None:
        self.begin("scene=arena")
        self.user.click("#tool-draw")
        self.user.drag(self.user.on_stage((620, 300)), self.user.on_stage((780, 360)))
        self.assertIn("upper floor", self.user.text("#notice"))
        self.assertFalse(self.user.find(DRAWN_WALL))
        self.shoot("upper-floor")

    def test_an_order_into_rock_gets_a_message(self) -> None:
        self.begin("scene=drones&crowd=1")
        before = self.user.frame()
        self.user.drag(self.user.on_stage((807, 528)))
        self.assertIn("Nobody can stand there", self.user.text("#notice"))
        self.assertEqual(self.user.frame(), before)

    def test_a_box_picks_soldiers_who_then_attack_move(self) -> None:
        place = (330, 450)
        self.user.open(f"{self.address}#scene=horde&crowd=100")
        self.user.repeat("#pause", 1)
        self.user.repeat("#restart", 1)
        with self.user.holding(self.user.on_stage((690, 340)), self.user.on_stage((795, 560))):
            self.shoot("box")
        self.user.drag(self.user.on_stage(place))
        self.assertFalse(self.user.read("#autopilot", "checked"))
        self.shoot("attack-move")
        self.user.repeat("#step", 20 * 60)
        soldiers = self.user.find(CALM)
        self.assertTrue(any(math.dist(one, place) < 80 for one in soldiers))
        self.assertTrue(any(math.dist(one, (830, 450)) < 80 for one in soldiers))
        self.assertGreater(self.figure("killed"), 10)

    def test_a_barricade_holds_up_the_horde(self) -> None:
        def killed() -> int:
            self.user.repeat("#step", 900)
            return self.figure("killed")

        self.begin("scene=horde&crowd=400")
        unhindered = killed()
        self.user.click("#restart")
        self.user.click("#tool-draw")
        for ends in [((560, 390), (560, 510)), ((1040, 390), (1040, 510)),
                     ((740, 265), (860, 265)), ((740, 635), (860, 635))]:
            self.user.drag(*map(self.user.on_stage, ends))
        self.assertLess(killed(), 0.75 * unhindered)  # Soldiers shoot over them.
        self.shoot("barricades")


class GameOnAPhone(Game):
    size = (390, 844)
    is_phone = True


class Keys(Visit):
    def test_escape_unpicks(self) -> None:
        self.begin("scene=stealth")
        unpicked = self.user.frame()
        self.user.drag(self.user.on_stage((600, 90)))
        self.assertNotEqual(self.user.frame(), unpicked)
        self.user.press("Escape")
        self.assertEqual(self.user.frame(), unpicked)

    def test_space_on_the_rewind_button_rewinds(self) -> None:
        self.begin("scene=stealth")
        self.user.repeat("#step", 30)
        self.user.tab_to("#rewind")
        with self.user.holding_key(" "):
            self.user.wait("it is back at the start", lambda: self.user.tick() == 0)
        self.user.repeat("#step", 30)
        self.assertEqual(self.user.tick(), 30)
        self.assertEqual(self.figure("whistles"), 0)

    def test_the_player_stays_in_the_crowds_picture(self) -> None:
        self.begin("scene=crowds&crowd=120")
        with self.user.holding_key("s"):
            self.user.repeat("#step", 300)
        [(_, down)] = self.user.find(PLAYER)
        self.assertGreater(down, 870)
        self.assertEqual(self.figure("wall contacts"), 0)
