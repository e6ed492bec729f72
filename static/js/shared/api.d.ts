// Written by scripts/page_types.py from the server's typed results.

/** A packed array, once `unpack.js` has decoded it. */
export type Packed = { values: Uint8Array | Float32Array; shape: number[]; range?: number[] };

export type Advice = {
  box: Array<number>;
  before: number;
  yours: JudgedCut | null;
  best: JudgedCut | null;
  best_cut: string | null;
  is_best: boolean;
  curves: Array<ImpurityCurve>;
};

export type Ambiguity = {
  members: Array<NamedError>;
  weighted: boolean;
  best: number;
  mean_member: number;
  average: number;
  ambiguity: number;
  panel: number;
};

export type AxisReport = {
  name: string;
  centre: number;
  spread: number;
};

export type Bag = {
  draws: number;
  distinct: number;
  left_out: number;
};

export type BestPossible = {
  error: Record<string, number | null>;
  error_text: Record<string, string>;
  expected: number;
  grid?: Packed;
};

export type Bin = {
  number: number;
  count: number;
  predicted: number;
  observed: number;
  low: number;
  high: number;
};

export type Bootstrap = {
  sample: Array<number>;
  draws: Array<number>;
  left_out: number;
  measured_left_out: number;
  left_out_curve: Record<string, Array<number>>;
  true_distribution: Record<string, Array<number>>;
  resamples: number;
  bootstrap_error: number;
  true_error: number;
  means: Record<string, Array<number>>;
};

export type Calibration = {
  label: number;
  count: number;
  bin_count: number;
  panels: Array<PanelCalibration>;
  left_out: Array<string>;
  best_brier: number | null;
};

export type Citation = {
  title: string;
  part: string;
  url: string;
};

export type ClassResult = {
  trees: number;
  average: Scored;
  best: Scored;
  best_seat: number;
  vote: Scored;
  machine: Scored;
  ahead_of_vote: number;
  cuts: number;
  machine_cuts: number;
  draws: number;
  grid: Packed;
};

export type ClassRound = {
  trees: number;
  average: Scored;
  best: Scored;
  best_seat: number;
  vote: Scored;
  machine: Scored;
  ahead_of_vote: number;
  cuts: number;
  machine_cuts: number;
  draws: number;
  grid: Packed;
  gallery: Array<SmallTree>;
};

export type ClassState = {
  link: string;
  free: boolean;
  ended: boolean;
  poll: PollState | null;
};

export type ColumnImportance = {
  column: number;
  name: string;
  useless: boolean;
  permutation: Rise;
  out_of_bag: Rise | null;
  impurity: number | null;
};

export type ColumnReport = {
  name: string;
  centre: number;
  spread: number;
  number: number;
  categories: Array<string> | null;
};

export type CombinerView = {
  names: Array<string>;
  pair: Array<number>;
  rows: string;
  frame: Array<number>;
  grid: Packed;
  points: Dots;
};

export type Comparison = {
  link: string;
  summary: string;
  panels: Array<PanelReport | MissingPanel>;
  focus: Record<string, Array<number>>;
  versus: Array<number | null>;
  bayes: BestPossible | null;
  data_settings: Array<string>;
  data: DataReport;
};

export type Correction = {
  grid: Packed;
  residuals: Residuals;
  drawn: Packed | null;
  label: number | null;
  by_medians: boolean;
  held_out: boolean;
};

export type Curves = {
  train: Array<number>;
  held_out: Array<number> | null;
  unseen: Array<number> | null;
  lowest: number | null;
  lowest_at: number | null;
};

export type CutLine = {
  axis: number;
  threshold: number;
};

export type DataReport = {
  frame?: Array<number>;
  whole_frame?: Array<number>;
  train?: Dots;
  test?: Dots;
  mistakes_per_ring?: number;
  classes: Array<string> | null;
  features: Array<ColumnReport>;
  feature_count: number;
  usual_k: number;
  slice: SliceReport | null;
  table_columns: Array<string> | null;
  is_cut_down: boolean;
  target: AxisReport;
  notes: Array<string>;
  far_targets: boolean;
  sizes: Record<string, number>;
  headline: string;
  generated: boolean;
  is_drawing: boolean;
  corrupted: number;
};

export type Dependence = {
  column: number;
  name: string;
  columns: Array<NamedColumn>;
  grid: Array<number>;
  categories: Array<string>;
  rare_categories: number;
  deciles: Array<number>;
  means: Array<Array<number> | null>;
  individual: Array<Array<number>>;
  rows: number;
  correlated: string | null;
  correlation: number | null;
};

export type Descent = {
  loss: string;
  given: Residuals;
  delta: number | null;
  correction: Correction;
  before: number;
  after: number;
};

export type Diagram = {
  name: string;
  leaves: number;
  path: Array<TreeNode>;
  top: TreeNode;
  grid: Packed;
  correction: Correction | null;
};

export type Disagreement = {
  grid: Packed;
  mean: number;
  wins: Array<number>;
};

export type Dots = {
  coordinates: Packed;
  answers: Packed;
  rows?: Packed;
  corrupted?: Packed;
};

export type Drawing = {
  frame: Array<number>;
  lots: Array<number>;
};

export type DrawingTable = {
  table: Table;
};

export type Gallery = {
  members: Array<MemberMap>;
  correlation: number | null;
};

export type GlossaryEntry = {
  id: string;
  name: string;
  other_name: string;
  meaning: string;
  forms: Array<string>;
  lesson: string;
};

export type GoalReport = {
  words: string;
  numbers: string;
  met: boolean;
};

export type GrownNode = {
  box: Array<number>;
  counts: Array<number>;
  answer: number;
  question: CutLine | null;
  children: Array<GrownNode>;
};

export type GrownTree = {
  error: Record<string, number | null>;
  error_text: Record<string, string>;
  leaves: number;
  root: GrownNode;
  grid: Packed;
};

export type Growth = {
  cuts: Array<string>;
  yours: GrownTree;
  open_leaves: Array<OpenLeaf>;
  advice: Advice | null;
  algorithm: GrownTree | null;
  notes: Array<string>;
};

export type HeldColumn = {
  name: string;
  centre: number;
  spread: number;
  number: number;
  categories: Array<string> | null;
  value: number;
  low: number;
  high: number;
  moved: boolean;
};

export type Importance = {
  columns: Array<ColumnImportance>;
  real: Together | null;
  useless: Together | null;
  error: number;
  part: string;
  rows: number;
  repeats: number;
  bagged_members: number;
  bagged_rows: number | null;
};

export type ImpurityCurve = {
  at: Array<number>;
  impurity: Array<number>;
};

export type JudgedCut = {
  axis: number;
  threshold: number;
  impurity: number;
};

export type Judgement = {
  verdict: string;
  member: string;
  error: number;
};

export type Jury = {
  majority_accuracy: number;
  simulated_accuracy: number;
  trials: number;
  hoeffding_bound: number | null;
  limit: number;
  examples: Array<JuryTrial>;
  curve: JuryCurve;
};

export type JuryCurve = {
  voters: Array<number>;
  exact: Array<number>;
  independent: Array<number>;
  hoeffding_bound: Array<number | null>;
};

export type JuryTrial = {
  right: number;
  verdict: boolean;
};

export type LeftOut = {
  place: number;
  reason: string;
};

export type LessonDetails = {
  paragraphs: Array<string>;
  formula: Array<string>;
  symbols: string;
  reading: Array<Citation>;
};

export type LessonListing = {
  id: string;
  chapter: string;
  title: string;
  link: string;
  steps: Array<string>;
};

export type LessonStep = {
  id: string;
  chapter: string;
  title: string;
  link: string;
  steps: Array<string>;
  text?: string;
  background?: string;
  off_track?: boolean;
  options?: Array<string>;
  answer?: number;
  holds?: boolean;
  explanation?: string;
  met?: boolean;
  stage: string;
  control: string;
  has_details: boolean;
};

export type LossCurves = {
  name: string;
  delta: number | null;
  rounds: Array<number>;
  loss: Curves;
  error: Curves;
  stopped_at: number | null;
  stopped_by: string | null;
};

export type LossMaps = {
  variance: Packed;
  bias: Packed | null;
};

export type LossShapes = {
  margins: Array<number>;
  of_margin: Record<string, Array<number>>;
  residuals: Array<number>;
  of_residual: Record<string, Array<number>>;
};

export type Losses = {
  panels: Array<LossCurves | null>;
};

export type Margins = {
  panels: Array<PanelMargins | null>;
};

export type MemberMap = {
  name: string;
  error: number | null;
  error_text: string | null;
  weight: number | null;
  kept: boolean;
  grid: Packed;
};

export type MemberReport = {
  error: Record<string, number | null>;
  error_text: Record<string, string>;
  name: string;
  weight: number | null;
  kept: boolean;
};

export type MemberView = {
  name: string;
  error: number | null;
  error_text: string | null;
  weight: number | null;
  kept: boolean;
  grid: Packed;
  sizes: Packed | null;
  sample: Bag | null;
  correction: Correction | null;
};

export type MissingPanel = {
  method: string;
  title: string;
  own: Array<string>;
  uses: Array<string>;
  unavailable: string;
  error: Record<string, number | null>;
  grid?: null;
};

export type NamedColumn = {
  column: number;
  name: string;
};

export type NamedError = {
  name: string;
  error: number;
};

export type OpenLeaf = {
  box: Array<number>;
  counts: Array<number>;
  stops: Array<Stops>;
};

export type PanelCalibration = {
  place: number;
  bins: Array<Bin>;
  brier: number;
  gap: number;
  clipped: number;
  caveats: Array<string>;
};

export type PanelMargins = {
  percentiles: Packed;
  least: Array<number>;
  median: Array<number>;
  train: Array<number>;
  zero_at: number | null;
  of_votes: boolean;
};

export type PanelPair = {
  wins: number;
  ties: number;
  gap: number;
  interval: Array<number>;
  first: number;
  second: number;
};

export type PanelReport = {
  method: string;
  title: string;
  own: Array<string>;
  uses: Array<string>;
  error: Record<string, number | null>;
  error_text: Record<string, string>;
  members?: Array<MemberReport>;
  intercept?: Array<number>;
  correlation?: number | null;
  later_curve?: Record<string, Array<number | null>>;
  wrong?: Record<string, number | null>;
  confusion?: Record<string, Array<Array<number>>>;
  predicted?: Record<string, Packed>;
  against_members: Judgement | null;
  can_show: Array<string>;
  row_weights_are: string;
  counted: Record<string, number>;
  size: number;
  stopped_at: number | null;
  rule: string;
  notes: Array<string>;
  curve: Record<string, Array<number | null>> | null;
  grid?: Packed;
  mistakes?: Dots;
  fine_grid?: Packed;
  member_curves?: Packed;
};

export type PanelStability = {
  bias?: number;
  variance?: number;
  noise?: number | null;
  loss?: number;
  measured?: number;
  flips?: number | null;
  maps?: LossMaps;
  place: number;
  errors: Array<number>;
  new_grids: Array<Packed>;
};

export type PhoneRound = {
  same_sample: boolean;
  result: ClassResult | null;
};

export type PhoneRounds = {
  rounds: Array<PhoneRound>;
};

export type Playback = {
  frames: Array<PlaybackFrame>;
  size_steps: number;
};

export type PlaybackFrame = {
  error: Record<string, number | null>;
  error_text: Record<string, string>;
  size: number;
  grid: Packed;
  name: string;
  root_sizes: Packed | null;
  alpha: number | null;
  round_error: number | null;
};

export type PollState = {
  number: number;
  kind: string;
  lesson: string;
  link: string;
  text: string;
  options: Array<string>;
  typed: boolean;
  same_sample: boolean;
  revealed: boolean;
  counts: Array<number> | null;
  right: number | null;
};

export type ProjectedRound = {
  same_sample: boolean;
  result: ClassRound | null;
};

export type ProjectedRounds = {
  rounds: Array<ProjectedRound>;
  notes: Array<string>;
};

export type PublishPlan = {
  offered_sliders: Array<string>;
  offered_views: Array<string>;
  stops: Record<string, Array<string>>;
  views: Array<string>;
  screens: number;
  bytes: number | null;
  problem: string | null;
  cautions: Array<string>;
};

export type RealJury = {
  link: string;
  member_accuracy: number;
  correlation: number | null;
  voters: Array<number>;
  measured: Array<number>;
  independent: Array<number>;
};

export type Residuals = {
  values: Packed;
  reach: number;
};

export type Reweighting = {
  weights: Packed;
  grid: Packed;
  wrong: Packed | null;
  error: number;
  alpha: number;
  update: Update | null;
};

export type Rise = {
  mean: number;
  spread: number;
};

export type RoundView = {
  error: Record<string, number | null>;
  error_text: Record<string, string>;
  round: number;
  learning_rate: number;
  grid: Packed;
  previous: Packed | null;
  reweighting: Reweighting | null;
  descent: Descent | null;
};

export type SavedRounds = {
  link: string;
};

export type Scored = {
  error: number;
  text: string;
};

export type Seat = {
  seat: number;
  answers: Record<string, string>;
};

export type SeatView = {
  cuts: Array<string>;
  most_cuts: number;
  sample: Dots;
  sizes: Packed;
  own_error: string;
  tree: GrownTree;
  open_leaves: Array<OpenLeaf>;
  notes: Array<string>;
};

export type SimulatedClass = {
  yours: SeatView;
  own: ClassRound;
  same: ClassRound;
};

export type SliceReport = {
  held: Array<HeldColumn>;
  through: number | null;
  point: Array<number> | null;
  label: string;
};

export type SmallTree = {
  error: number;
  text: string;
  seat: number;
  leaves: Array<Array<number>>;
};

export type Split = {
  feature: number;
  name: string;
  threshold: number;
  span: number;
  category: string | null;
};

export type StabilityFrame = {
  done: number;
  total: number;
  rows: number;
  panels: Array<PanelStability>;
  pairs: Array<PanelPair>;
  left_out: Array<LeftOut>;
};

export type StartedClass = {
  code: string;
  key: string;
};

export type Stops = {
  at: Array<number>;
  left: Array<Array<number>>;
};

export type Strip = {
  tiles: Array<Tile>;
  is_running_sum: boolean;
};

export type Strips = {
  strips: Array<Strip | null>;
};

export type SweepFrame = {
  done: number;
  total: number;
  repeats: number;
  values: Array<number>;
  log: boolean;
  value: number;
  errors: Array<number | null>;
  train_errors: Array<number | null>;
  member_errors: Array<number | null>;
  correlations: Array<number | null>;
  reasons: Array<string | null>;
  bayes: number | null;
};

export type Table = {
  version?: number;
  feature_names: Array<string>;
  features: Array<Array<number | null>>;
  target_name: string;
  target: Array<number>;
  classes: Array<string> | null;
  drawing?: Drawing | null;
  categories?: Array<Array<string> | null> | null;
};

export type TaskReport = {
  titles: Array<string>;
  page: string;
  start: Record<string, string>;
  free: Array<string>;
  screen: Record<string, string>;
  put_back: Array<string>;
  goals: Array<GoalReport>;
  met: boolean;
  caveat: string | null;
  mark: string;
};

export type TeacherState = {
  link: string;
  free: boolean;
  ended: boolean;
  poll: PollState | null;
  joined: number;
  answered: number;
};

export type Tile = {
  number: number;
  name: string;
  label: string;
  weight: number | null;
  grid: Packed;
};

export type Together = {
  count: number;
  permutation: Rise;
  impurity: number | null;
};

export type TreeNode = {
  node: number;
  box: Array<number> | null;
  share: number;
  split: Split | null;
  children: Array<TreeNode>;
  correction?: number | null;
  shares?: Array<number>;
  value?: number;
};

export type Trial = {
  fair: boolean;
  verdict: string;
};

export type Update = {
  rivals: number;
  factor: number;
  total: number;
};

export type VarianceFrame = {
  done: number;
  total: number;
  rows: number;
  sizes: Array<number>;
  measured: Array<number>;
  single: number;
  rho: number | null;
  independent: Array<number>;
  correlated: Array<number>;
};

export type Vote = {
  answer: number;
  shares: Array<number> | null;
  tied: Array<number>;
  name: string;
  score: Array<number>;
  weight: number | null;
  adds: Array<number> | null;
  reached: number | null;
};

export type VoteSum = {
  start: Array<number>;
  total: Array<number>;
  divisor: number;
  log_odds: boolean;
};

export type Votes = {
  answer: number;
  shares: Array<number> | null;
  tied: Array<number>;
  members: Array<Vote>;
  sum?: VoteSum;
  median?: number;
  combiner?: string;
  spot: Array<number>;
  rule: string;
  corrections: boolean;
  left_out: Array<string>;
};

export type WeakToStrong = {
  link: string;
  rounds: Array<number>;
  weak_error: Array<number>;
  train: Array<number | null>;
  fresh: Array<number | null>;
  bound: Array<number>;
  loose_bound: Array<number>;
};

export type Answers = {
  compare: Comparison;
  members: Gallery;
  member: MemberView;
  strips: Strips;
  playback: Playback;
  rounds: RoundView;
  loss: Losses;
  margins: Margins;
  votes: Votes;
  tree: Diagram;
  grow: Growth;
  crowd: SimulatedClass;
  combiner: CombinerView;
  importance: Importance;
  dependence: Dependence;
  disagreement: Disagreement;
  calibration: Calibration;
  ambiguity: Ambiguity;
  drawing: DrawingTable;
  stability: StabilityFrame;
  variance: VarianceFrame;
  sweep: SweepFrame;
  lesson: LessonStep;
  jury: Jury;
  "real-jury": RealJury;
  bootstrap: Bootstrap;
  losses: LossShapes;
  "weak-to-strong": WeakToStrong;
  "lesson-details": LessonDetails;
  task: TaskReport;
  "task-trial": Trial;
  "publish/plan": PublishPlan;
};
