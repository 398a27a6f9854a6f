// What Emscripten makes of ../entry.cpp. Pointers are numbers.
export interface Scenes {
  HEAPF32: Float32Array;
  UTF8ToString(text: number): string;
  _web_scenes(): number;
  _web_status(): number;
  _web_picture(whiskers: boolean, cones: boolean, paths: boolean, search: boolean): number;
  _web_choose(scene: number): void;
  _web_restart(crowd: number, rules: number): void;
  _web_autopilot(isOn: boolean): void;
  _web_step(right: number, down: number, acts: boolean, sneaks: boolean): void;
  _web_step_back(): void;
  _web_order(x: number, y: number, reach: number): number;
  _web_draw_wall(fromX: number, fromY: number, toX: number, toY: number): number;
  _web_remove_wall(x: number, y: number, reach: number): number;
  _web_pick(fromX: number, fromY: number, toX: number, toY: number): void;
  _web_unpick(): void;
  _web_uses_tuning(tuning: number): number;
  _web_mind(tuning: number): number;
  _web_fields(tuning: number): number;
  _web_set(tuning: number, field: number, value: number): number;
  _web_reset(tuning: number): void;
  _web_cpp(tuning: number): number;
}

export default function load(): Promise<Scenes>;
