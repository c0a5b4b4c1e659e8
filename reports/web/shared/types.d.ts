// What both pages get from loopcheck.

export interface RuleText { text: string; source: string; url: string }

export interface Ending { end: 'idle' | 'exit' | 'starved' | 'hung' | 'endless'; code?: number }

export interface Case {
  id: string;
  title: string;
  path: string;
  notes?: string;
  rules: string[];
  source: string;
  module?: boolean;
  html?: string;
  input?: ({ click: string } | { key: string })[];
  hidden?: boolean;
  files?: Record<string, string>;
}
