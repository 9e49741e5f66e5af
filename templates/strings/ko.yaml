# Fourfold가 한국어로 쓰는 모든 말입니다. {name} 자리에는 값이 들어가고, 바로 뒤의 조사는 값에 맞춰 바뀝니다.
language: 한국어
undefined: 정의되지 않음
range: "{low}~{high}"
signed_range: "{low} ~ {high}"
threshold: 임곗값
term: "{name}({others})"

# `also`는 다른 이름입니다. 검색과 직접 쓴 숫자 검사에도 쓰입니다.
metrics:
  accuracy:
    name: 정확도
    also: accuracy
    formula: 맞힌 수 ÷ 전체
    meaning: 전체 예측 중 맞힌 비율
    when: 클래스 크기가 비슷할 때 먼저 봅니다
  precision:
    name: 정밀도
    also: 양성 예측도, precision, PPV
    meaning: ‘{positive}’이라고 예측한 것 중 맞힌 비율
    when: 헛경보의 비용이 클 때 먼저 봅니다
  recall:
    name: 재현율
    also: 민감도, 참양성률, 재현률, 리콜, recall, sensitivity, TPR
    meaning: 실제 ‘{positive}’ 중 찾아낸 비율
    when: 놓침의 비용이 클 때 먼저 봅니다
  f1:
    name: F1
    also: F1 점수
    meaning: 정밀도와 재현율의 조화평균
    when: 놓침과 헛경보가 모두 중요할 때 먼저 봅니다
  fbeta:
    name: F-베타
    numbered: F{beta}
    meaning: 재현율을 정밀도의 베타 배만큼 중시하는 조화평균
    when: 한쪽 실수가 더 중요할 때 먼저 봅니다
  arithmetic_mean:
    name: 산술평균
    meaning: 정밀도와 재현율을 더해 둘로 나눈 값
    when: F1과 견주어 볼 때만 씁니다
  specificity:
    name: 특이도
    also: 참음성률, specificity, TNR
    meaning: 실제 ‘{negative}’ 중 맞힌 비율
    when: 의료 검사에서 재현율과 나란히 봅니다
  npv:
    name: 음성 예측도
    also: NPV
    meaning: ‘{negative}’이라고 예측한 것 중 맞힌 비율
    when: 괜찮다는 판정을 믿어야 할 때 먼저 봅니다
  fpr:
    name: 거짓양성률
    also: 위양성률, FPR
    meaning: 실제 ‘{negative}’ 중 헛경보가 울린 비율
    when: 헛경보가 누군가에게 피해를 줄 때 먼저 봅니다
  fnr:
    name: 거짓음성률
    also: 위음성률, FNR
    meaning: 실제 ‘{positive}’ 중 놓친 비율
    when: 놓침이 피해를 낳을 때 먼저 봅니다
  prevalence:
    name: 양성 비율
    also: 유병률
    meaning: 전체 중 실제 ‘{positive}’의 비율
    when: 다른 숫자보다 먼저 확인합니다
  balanced_accuracy:
    name: 균형 정확도
    formula: 클래스별 재현율의 평균
    meaning: 클래스 크기가 모두 같다고 쳤을 때의 정확도
    when: 클래스 크기가 크게 다를 때 먼저 봅니다
  mcc:
    name: 매튜스 상관계수
    also: MCC
    formula: 실제와 예측의 상관계수
    meaning: 예측이 실제를 따라가는 정도(−1부터 1까지)
    when: 모든 칸이 똑같이 중요할 때 먼저 봅니다
  kappa:
    name: 코헨의 카파
    also: 카파
    formula: (정확도 − 우연한 일치) ÷ (1 − 우연한 일치)
    meaning: 우연히 맞힐 몫을 빼고 남은 일치도
    when: 찍어서 맞힌 것을 빼고 싶을 때 먼저 봅니다
  lr_plus:
    name: 양성 우도비
    meaning: ‘{positive}’ 판정이 나오면 오즈(odds)가 몇 배가 되는지
    when: 경보가 울린 뒤 가능성을 다시 따질 때 씁니다
  lr_minus:
    name: 음성 우도비
    meaning: ‘{negative}’ 판정이 나오면 ‘{positive}’의 오즈(odds)가 몇 배가 되는지
    when: 괜찮다는 판정 뒤 가능성을 다시 따질 때 씁니다
  roc_auc:
    name: ROC AUC
    also: AUC
    formula: ROC 곡선 아래의 넓이
    meaning: ‘{positive}’이 ‘{negative}’보다 높은 점수를 받을 확률
    when: 임곗값을 정하기 전에 순위를 평가할 때 먼저 봅니다
  average_precision:
    name: 평균 정밀도
    formula: 정밀도-재현율 계단 아래의 넓이
    meaning: ‘{positive}’을 하나 찾을 때마다 잰 정밀도의 평균
    when: 양성이 드문 데이터에서 순위를 평가할 때 먼저 봅니다
  brier:
    name: 브라이어 점수
    also: Brier score
    formula: (확률 − 실제 결과)²의 평균
    meaning: 확률이 실제 결과에서 벗어난 정도(낮을수록 좋음)
    when: 확률 자체를 보고 결정할 때 먼저 봅니다
  log_loss:
    name: 로그 손실
    also: 교차 엔트로피, log loss
    formula: −ln(실제 클래스에 준 확률)의 평균
    meaning: 모델이 정답에 놀란 정도(낮을수록 좋음)
    when: 확신하고 틀리는 것이 가장 나쁠 때 먼저 봅니다

# 신뢰구간을 구한 방법입니다.
methods:
  wilson: 윌슨 구간
  wilson_weighted: 유효 표본 크기로 구한 윌슨 구간
  delta: 델타 방법(윌슨 형태)
  delta_log: 델타 방법(로그 척도)
  delta_logit: 델타 방법(로짓 척도)
  delong: 들롱 방법
  delong_logit: 들롱 방법(로짓 척도)

comparison:
  better: 더 좋음
  worse: 더 나쁨
  a_trade: 맞바꿈
  cannot_tell: 판단 불가
  cost: 비용
  model: 모델

averages:
  macro:
    name: 매크로 평균
    of: 매크로 {metric}
    formula: 클래스별 값의 단순 평균
    meaning: 모든 클래스를 똑같이 셉니다
    when: 작은 클래스도 중요할 때 먼저 봅니다
  micro:
    name: 마이크로 평균
    of: 마이크로 {metric}
    formula: 모든 클래스의 칸을 합쳐서 계산
    meaning: 모든 사례를 똑같이 셉니다
    when: 전체 성적만 중요할 때 먼저 봅니다
  weighted:
    name: 가중 평균
    of: 가중 {metric}
    formula: 클래스 크기로 가중한 평균
    meaning: 클래스를 크기만큼 셉니다
    when: 큰 클래스가 더 중요할 때 먼저 봅니다

cells: {tp: 참양성, fn: 거짓음성, fp: 거짓양성, tn: 참음성}

skipped_rows: "‘{title}’에서 값이 빠진 행 {rows}개는 제외했습니다."

matrix:
  actual: 실제
  predicted: 예측
  positive: 양성
  negative: 음성
  rest: "{name} 아님"
  corner: 건수
  actually: 실제 {name}
  called: 예측 {name}

derived:
  baseline: 기준선(항상 {detail})
  always_positive: 항상 {detail}
  always_negative: 항상 {detail}
  swapped: "{title}(순서 바꿈)"
  for_class: "{title}({detail} 기준)"
  at: "{title}(임곗값 {detail})"
  at_prevalence: "{title}(양성 비율 {detail})"
  times: "{title} × {detail}"

figures:
  legend: {above: 분자와 분모, below: 분모에만, unused: 쓰지 않음}
  pair: "{precision}과 {recall}"
  highlighted: "{cell} 칸 강조"
  shading: 색은 행에서 차지하는 비율입니다
  confusions: 자주 헷갈린 짝(실제 → 예측)
  correct: 클래스 {classes}개, {total}건 중 {correct}건 정답
  confusion: "{actual}을 {predicted}으로 예측한 것 {count}건"
  chance: 무작위 예측
  now: 현재 예측
  threshold_at: 임곗값 {threshold}
  threshold_outside: 지금의 임곗값 {threshold}은 점수의 범위 밖에 있습니다.
  threshold_log: 임곗값(로그 눈금)
  some_named: 클래스 {classes}개 중 {step}개마다 하나씩 이름을 적었습니다.
  pooled: 한 칸은 가로세로 클래스 {step}개씩을 묶어, 그중 가장 큰 비율을 보여 줍니다.
  normalized:
    rows: 실제 클래스마다 합이 100인 백분율
    columns: 예측 클래스마다 합이 100인 백분율
    all: 전체에 대한 백분율
  shading_columns: 색은 열에서 차지하는 비율입니다
  intervals:
    legend: 세로선은 값이고, 막대는 95% 신뢰구간입니다.
    value: "{value} ({low} ~ {high})"
    without: "{value} (구간 없음)"
    difference: "{new} − {old}"
    zero: 차이 없음
    overall: 전체 {value}
    worse: "{name}: 우연으로 보기 어려울 만큼 나쁨"
  calibration:
    predicted: 예측한 확률
    observed: 실제 ‘{positive}’ 비율
    confidence: 예측한 클래스의 확률
    right: 실제로 맞힌 비율
    ideal: 예측한 그대로
    legend: 점 하나는 확률이 비슷한 사례의 묶음이고, 막대는 95% 신뢰구간입니다.
    bin: 예측 {predicted}, 실제 {observed}
  costs:
    axis: 비용
    total: 총비용
    misses: 놓침(건당 {cost})
    alarms: 헛경보(건당 {cost})
    prices: 비용은 놓침 한 건에 {miss}, 헛경보 한 건에 {alarm}입니다.
    lowest: 최저 비용
    lowest_at: 임곗값 {threshold}에서 최저 {cost}
    lowest_never: 경보를 전혀 내지 않을 때 최저 {cost}
    now: 임곗값 {threshold}에서 {cost}
    cut: 더 높은 비용은 그림 밖에 있습니다.
  dots:
    predicted: ‘{name}’으로 예측
    actual: 실제로 ‘{name}’
    one: 점 하나가 한 건입니다.
    many: 점 하나가 {cases}건이고, 작은 점은 그보다 적습니다.
  samples:
    title: "{cases}건씩 뽑은 표본 {samples}개"
    truth: 참값 {value}
    covering: 참값을 포함한 구간 {count}개
    missing: 참값을 벗어난 구간 {count}개
  alt:
    cards: 지표 카드. {facts}.
    f1_vs_mean: F1과 산술평균을 견준 막대그래프. {facts}.
    matrix: 혼동행렬. {facts}.
    compare: 지표를 견준 막대그래프. {facts}.
    roc: ROC 곡선. {facts}.
    precision_recall: 정밀도-재현율 곡선. {facts}.
    thresholds: 임곗값에 따른 지표. {facts}.
    intervals: 값과 95% 신뢰구간. {facts}.
    calibration: 예측한 확률과 실제 비율. {facts}.
    costs: 임곗값에 따른 비용. {facts}.
    dots: 사례를 점으로 나타낸 그림. {facts}.
    samples: 여러 표본의 95% 신뢰구간과 참값. {facts}.

tables:
  metric: 지표
  formula: 공식
  value: 값
  interval: 95% 신뢰구간
  class: 클래스
  support: 실제 건수
  cases: 건수
  case: 경우
  undefined_as_zero: 평균을 낼 때는 scikit-learn처럼 정의되지 않는 값을 0으로 칩니다.

exercise:
  title: 연습 문제
  from_counts: 어떤 모델의 결과가 {counts}입니다. {metric}을 구해 보세요.
  from_scenario: ‘{title}’의 결과에서 {metric}을 구해 보세요.
  from_count: ‘{title}’의 결과에서 {count}은 몇 건인가요?
  from_cells: 어떤 모델의 결과가 {counts}입니다. {count}은 몇 건인가요?
  from_costs: 어떤 모델의 결과가 {counts}입니다. 한 건의 비용이 놓침은 {fn}, 헛경보는 {fp}일 때 총비용을 구해 보세요.
  for_class: ‘{name}’을 양성으로 봅니다. {question}
  counts:
    tp: 참양성
    fn: 거짓음성
    fp: 거짓양성
    tn: 참음성
    actual_positive: 실제 양성
    actual_negative: 실제 음성
    predicted_positive: 양성 예측
    predicted_negative: 음성 예측
    correct: 맞힌 예측
    wrong: 틀린 예측
    total: 전체
  show: 풀이 보기
  answers: 정답과 풀이
  answer: 내 답
  check: 확인
  hint: 소수, 분수, 백분율 또는 ‘정의되지 않음’
  hint_whole: 정수
  hint_places: "필요한 소수 자릿수: {places}"
  percent_words: 퍼센트, 프로, percent
  units: 입니다, 건, 개, 명, 원
  also_undefined: 정의되지 않는다, 정의되지 않습니다, 정의 안 됨, 정의 불가, 미정의, undefined, NaN
  right: 정답입니다.
  wrong: 정답이 아닙니다. 분자와 분모에 무엇이 들어가는지 살펴보고 다시 풀어 보세요.
  try_again: 정답이 아닙니다. 계산 과정을 살펴보고 다시 풀어 보세요.
  not_that: 정답이 아닙니다.
  unchosen: 먼저 보기를 하나 골라 주세요.
  why_not: "보기 {letter}의 오류:"
  or_coarse: 반올림만 지나쳤다면 자릿수를 늘려 주세요.
  coarse: 가깝지만 자릿수가 부족합니다. 자릿수를 늘리거나 분수로 써 보세요.
  rounding: 거의 맞았습니다. 마지막 자리의 반올림을 확인해 보세요.
  percent: 백분율인가요? 그렇다면 % 기호를 붙여 주세요.
  unreadable: 숫자로 읽을 수 없습니다. 소수, 분수, 백분율 중 하나로 써 주세요.
  slip_other: 그 값은 {other}입니다. {metric}에 어느 칸이 필요한지 다시 살펴보세요.
  slip_zero: 분모가 0입니다. 0으로 나눈 값이 정말 0일까요?
  slip_strict: 점수가 딱 {threshold}인 경우를 빠뜨렸습니다. 임곗값과 같은 점수도 양성이므로 >가 아니라 ≥로 비교합니다.
  slip_unmoved: 그 값은 원래 임곗값 {old}에서의 값입니다. {new}에서 네 칸을 다시 세어 보세요.
  slip_count: 그 값은 {other}의 수입니다. 어느 쪽이 실제이고 어느 쪽이 예측인지 다시 살펴보세요.
  slip_costs_swapped: 두 비용이 뒤바뀌었습니다. 놓침은 FN, 헛경보는 FP입니다.
  slip_misses_only: 그 값은 놓침의 비용뿐입니다. 헛경보의 비용도 더해 주세요.
  slip_alarms_only: 그 값은 헛경보의 비용뿐입니다. 놓침의 비용도 더해 주세요.
  slip_inverted: 분자와 분모가 뒤바뀌었습니다. 부분이 위, 전체가 아래입니다.
  slip_complement: 그 값은 1에서 정답을 뺀 값입니다. 분자를 다시 살펴보세요.

quiz:
  variant: 유형 {number}
  question: 문제 {number}
  name: 이름
  student_number: 학번
  places: 분수 또는 소수(소수점 아래 {places}자리 이상)
  percent_places: 백분율(소수점 아래 {places}자리 이상)
  percent: 백분율로, 소수점 아래 {places}자리 이상 쓰세요. % 기호는 생략해도 됩니다.
  whole: 정수로 답하세요.
  decimal: 분수나 백분율이 아닌 소수로, 소수점 아래 {places}자리 이상 쓰세요.
  decimal_or_undefined: 소수 또는 ‘정의되지 않음’으로 답하세요.

callouts: {note: 참고, tip: 도움말, important: 중요, warning: 주의, caution: 경고}

translation:
  stale: 이 절의 번역은 아직 끝나지 않았거나 최신이 아닙니다.
  decimal_point: .
  numerals: >-
    한 1, 하나 1, 첫 1, 두 2, 둘 2, 세 3, 셋 3, 네 4, 넷 4, 다섯 5, 여섯 6, 일곱 7, 여덟 8, 아홉 9, 열 10, 스무 20, 절반 50,
    백 100, 천 1000, 만 10000, 억 100000000

site:
  contents: 차례
  part: "{number}부"
  chapter: "{number}장"
  previous: 이전
  next: 다음
  output: 실행 결과
  plot: 코드가 그린 그래프
  untranslated: 이 페이지는 아직 한국어로 옮기지 않아 다른 언어로 보여 드립니다.
  not_found: 페이지를 찾을 수 없습니다
  not_found_text: 이 주소에는 페이지가 없습니다. 주소가 바뀌었을 수 있습니다.
  back_to_text: 본문으로 돌아가기
  skip: 본문으로 건너뛰기
  outline: 이 페이지의 내용
  pager: 이전 페이지와 다음 페이지
  more: 전체 차례…
  close: 닫기
  dark: 어두운 테마
  read: 한국어로 읽기
  copy: 코드 복사
  copied: 복사했습니다
  selected: 선택된 코드를 복사하세요

notebook:
  download: 노트북으로 내려받기
  colab: Colab에서 열기
  needs_earlier: 위의 코드에 이어서 실행합니다.
  needs_hidden: 페이지에 보이지 않는 코드에 이어서 실행합니다.
  needs_files: "코드와 같은 폴더에 둘 파일:"
  copy_above: 여기까지 모두 복사
  folded: 이 셀도 실행합니다. 코드는 읽지 않아도 됩니다.
  set_up: 먼저 실행합니다. 데이터와 난수 시드, 글꼴을 준비합니다.
  missing: 아래 코드는 이 노트북에 없는 파일도 읽습니다. 그 파일은 강사에게 받아야 합니다.
  kept: 이름이 같은 다른 파일이 있어 그대로 두었습니다. 수업의 파일을 쓰려면 지우고 다시 실행합니다.
  no_font: 한글 글꼴을 찾지 못했습니다. 그래프에 한글을 쓰려면 koreanize-matplotlib을 설치하고 다시 실행합니다.

search:
  title: 검색
  hint: 용어나 낱말을 입력하세요
  found: 검색 결과 {count}건
  none: 찾는 내용이 없습니다. 낱말을 줄이거나 다른 이름으로 찾아보세요.
  failed: 검색을 불러오지 못했습니다. 연결을 확인하고 다시 열어 보세요.
  # 검색어 끝에서 떼어 내는 조사입니다.
  endings: >-
    은, 는, 이, 가, 을, 를, 의, 에, 도, 만, 와, 과, 로, 으로, 란, 이란, 나, 이나, 랑, 이랑, 라는, 이라는, 라고, 이라고,
    에서, 에는, 에도, 에서는, 에서도, 에서의, 와는, 과는, 와의, 과의, 로는, 으로는, 로도, 으로도, 만으로, 만으로는,
    보다, 보다는, 부터, 까지, 처럼, 마다, 들, 들은, 들이, 들을, 들의, 이다, 입니다

explore:
  title: 직접 해 보기
  matrix_hint: 네 칸의 건수를 바꾸거나 모델을 골라 보세요.
  presets: 살펴볼 모델
  given: 처음 값
  perfect: 모두 맞힘
  cautious: 확실한 한 건만 경보
  more: "{cell} 하나 늘리기"
  fewer: "{cell} 하나 줄이기"
  invalid: 건수는 0 이상의 정수로, 16자리까지 입력하세요.
  threshold_hint: 임곗값을 움직여 보세요. 점수가 임곗값 이상이면 ‘{positive}’으로 예측합니다.
  uneven: 점수가 한곳에 몰려 있어 그 구간을 넓혀 그렸습니다.
  above_all: 모든 점수보다 높아서 한 건도 ‘{positive}’으로 예측하지 않습니다.
  scores: 두 클래스의 점수 분포
  legend: 막대 높이는 클래스마다 따로 맞췄습니다. 곡선 위의 점은 지금의 임곗값, 점선은 무작위 예측입니다.
  roc: ROC 곡선
  precision_recall: 정밀도-재현율 곡선

# 직접 쓴 숫자 검사가 참고하는 말입니다. 독자에게는 보이지 않습니다. 목록마다의 뜻은 en.yaml에 있습니다.
numbers:
  measures: >-
    정확, 정답률, 오류율, 오차율, 오분류율, 에러율, 오탐률, 탐지율, 검출률, 오차, 손실, 브라이어, 조화평균, 조화 평균,
    곡선 아래, 성능, 상관계수, F_1, F2, R², RMSE, MSE, MAE, 테스트 점수, 훈련 점수, 검증 점수, 세트 점수, 평균 점수, 최고 점수
  outcomes: >-
    찾, 찾아, 찾았, 찾습, 찾은, 잡아, 잡았, 잡습, 탐지, 검출, 감지, 놓치, 놓친, 놓쳤, 놓칩, 놓침, 경보, 오탐, 미탐, 맞히, 맞힌, 맞혔, 맞힙,
    맞췄, 맞춘, 맞춥, 맞았, 틀리, 틀린, 틀렸, 틀립, 거짓, 잘못, 올바르, 옳게, 제대로, 오분류, 오인, 달성, 향상, 개선
  settings: >-
    임곗값, 임계값, 임계치, 문턱, 기준값, 기본값, 컷오프, threshold, 확률, 점수, 신뢰, 구간, 윌슨, 유의, p, 알파, 베타, 감마, 람다, C, α,
    β, γ, λ, 학습률, 드롭아웃, 모멘텀, 규제, 가중치, 파라미터, 매개변수, 간격, 단위, 오차 범위, 분산, 잡음, 떼어, 남기, 남겨 두, 분할,
    나눕, 테스트용, 훈련용, 학습용, 검증용, 데이터의, 데이터셋의, 샘플링, 추출, 성적의, 학점, 퀴즈, 시험, 출석, 과제, 할인, 비용, 가격,
    분위
  idioms: 정확히, 정확한 값, 오차 막대, 표준 오차, 오차 행렬, 오차행렬
  labels: >-
    그림, 표, 문제, 예제, 식, 제, 단계, 클래스, 레이블, 숫자, 폴드, 상위, 버전, 파이썬, 사이킷런, 판다스, 넘파이, python, sklearn,
    scikit-learn, pandas, numpy, matplotlib, fourfold, apache, CC BY, CC-BY
  units: >-
    mm, cm, m, km, mg, g, kg, ml, ms, kb, mb, gb, 초, 분, 시간, 일, 주, 주차, 개월, 년, 미터, 킬로, 센티, 달러, 원, 만, 픽셀, 배, 버전,
    절, 장, 부, 쪽, 번째, 단계, 자리, 겹, 폴드, 에포크, 차원, 가지, 종, 점, 씩
  suppositions: >-
    가정, 상상, 생각해, 고 합시다, 고 하자, 고 해 봅, 고 해봅, 만약, 원한, 원하, 원합, 요구, 필요하, 필요합, 목표, 되도록, 어야 합, 어야 한,
    야 할, 야 함, 주장, 광고, 보세요, 하세요, 고르세요, 뜻, 의미, 라고 부, 간주, 사이입, 사이의 값, 범위는, 보통, 일반적으로, 수도 있
  conditions: >-
    으면, 하면, 이면, 되면, 리면, 다면, 라면, 때, 경우, 완벽, 이상적, 무작위, 랜덤, 동전, 찍, 항상, 무조건, 언제나, 모든, 모두, 최악, 최댓값, 최솟값,
    최대, 최소, 가까, 사이, 대각선, 정의상
  bounds: 이상, 이하, 미만, 초과, 적어도, 최소, 최대, 넘, 넘으, 넘는, <, >, ≤, ≥
  parts: 중, 가운데
  owners: 의*, 클래스, 음성
  links: >-
    은, 는, 이, 가, 을, 를, 의, 도, 만, 에, 로, 으로, 에서, 부터, 까지, 인, 입니다, 이다, 이고, 였습니다, 이었습니다, 건, 개, 명, 번, 건을,
    건이, 건은, 건의, 개를, 개가, 명을, 명이, 약, 대략, 거의, 겨우, 고작, 무려, 각각, 여전히, 이제, 값, 값은, 값이, 점수, 점수는, 점수가, 동안, 마다, 보다
  conjunctions: 와, 과, 및, 그리고, 또는, 이나, 나, 에서, 부터
  abbreviations: vs
  percent: 퍼센트, 프로
  spelled: 십, 이십, 삼십, 사십, 오십, 육십, 칠십, 팔십, 구십, 백, 십오, 이십오, 칠십오, 구십오, 구십구
